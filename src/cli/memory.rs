//! The memory that searches may take. The Python package asks here too.

/// The lowest limit that leaves room for a search.
pub const LEAST: u64 = 10_000_000;

/// A limit is for the process, which also holds its code, its buffers and the allocator's slack.
pub fn for_data(limit: u64) -> usize {
    usize::try_from(limit.saturating_sub(8 << 20) / 4 * 3).unwrap_or(usize::MAX)
}

/// Without a limit, the process may take half of what is available.
pub fn spare() -> Option<usize> {
    Some(for_data(available()? / 2))
}

#[cfg(not(target_os = "linux"))]
fn available() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

/// On Linux `sysinfo` will not do: it sees only the root cgroup, and panics without `/proc`.
#[cfg(target_os = "linux")]
fn available() -> Option<u64> {
    linux::available(&|path| std::fs::read_to_string(path).ok())
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::Path;

    const LIMITS: [&str; 3] = ["memory.limit_in_bytes", "memory.max", "memory.high"];
    /// The address space that a thread takes for its stack and its share of the allocator.
    const THREAD_SPACE: u64 = 72 << 20;

    type Read<'a> = &'a dyn Fn(&Path) -> Option<String>;

    /// The least room in the machine, under `ulimit`, in the process's cgroup and in those above it.
    pub fn available(read: Read) -> Option<u64> {
        let machine = read(Path::new("/proc/meminfo")).unwrap_or_default();
        let bytes = |name| Some(figure(&machine, name)? << 10);
        let in_cgroups = room_in_cgroups(read, bytes("MemTotal:").unwrap_or(u64::MAX));
        [bytes("MemAvailable:"), room_under_ulimit(read), in_cgroups].into_iter().flatten().min()
    }

    fn room_under_ulimit(read: Read) -> Option<u64> {
        let limits = read(Path::new("/proc/self/limits"))?;
        let room = |limit, held| {
            let limit = figure(&limits, limit)?;
            let held = figure(&read(Path::new("/proc/self/status"))?, held)? << 10;
            Some(limit.saturating_sub(held))
        };
        let space = room("Max address space", "VmSize:").map(|space| {
            let threads = std::thread::available_parallelism().map_or(1, usize::from) as u64;
            space.saturating_sub(threads * THREAD_SPACE).max(space / 4)
        });
        space.into_iter().chain(room("Max data size", "VmData:")).min()
    }

    fn room_in_cgroups(read: Read, total: u64) -> Option<u64> {
        let groups = read(Path::new("/proc/self/cgroup")).unwrap_or_default();
        let own = |controller| groups.lines().find_map(|line| line.split_once(controller));
        // Each version of cgroups has its own place, and its own names for the memory that cannot be given back.
        let (mount, group, held) = match own(":memory:/") {
            Some((_, group)) => ("/sys/fs/cgroup/memory", group, ["total_rss", "total_shmem"]),
            None => {
                ("/sys/fs/cgroup", own("0::/").map_or("", |(_, group)| group), ["anon", "shmem"])
            }
        };
        let room = |group: &Path| {
            let file = |name: &str| read(&Path::new(mount).join(group).join(name));
            let limits = LIMITS.iter().filter_map(|name| file(name)?.trim().parse().ok());
            let limit: u64 = limits.min().filter(|&limit| limit < total)?;
            let figures = file("memory.stat").unwrap_or_default();
            let held = held.iter().filter_map(|name| figure(&figures, name));
            Some(limit.saturating_sub(held.sum()))
        };
        Path::new(group).ancestors().filter_map(room).min()
    }

    /// The number on the line that opens with `name`.
    fn figure(text: &str, name: &str) -> Option<u64> {
        let rest = |line| str::strip_prefix(line, name)?.strip_prefix([' ', '\t']);
        let rest = text.lines().find_map(rest)?;
        rest.split_whitespace().next()?.parse().ok()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn the_tightest_limit_decides() {
            let with = |files: &[(&str, &str)]| {
                let find = |path: &Path| files.iter().find(|file| path == Path::new(file.0));
                available(&|path| Some(find(path)?.1.into()))
            };
            let machine = ("/proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8 kB\n");
            let version_2 = [
                machine,
                ("/proc/self/cgroup", "0::/jobs/one\n"),
                ("/sys/fs/cgroup/jobs/one/memory.max", "max\n"),
                ("/sys/fs/cgroup/jobs/memory.max", "6000\n"),
                ("/sys/fs/cgroup/jobs/memory.high", "5000\n"),
                ("/sys/fs/cgroup/jobs/memory.stat", "anon_thp 1\nanon 1000\nshmem 500\n"),
            ];
            let version_1 = [
                machine,
                ("/proc/self/cgroup", "4:memory:/one\n0::/\n"),
                ("/sys/fs/cgroup/memory/one/memory.limit_in_bytes", "700\n"),
            ];
            let ulimit = [
                machine,
                ("/proc/self/limits", "Max data size  3000  9000\nMax address space  unlimited\n"),
                ("/proc/self/status", "VmSize:\t  9 kB\nVmData:\t  1 kB\n"),
            ];
            assert_eq!(with(&ulimit), Some(3000 - 1024));
            assert_eq!(with(&version_2), Some(3500));
            assert_eq!(with(&version_1), Some(700));
            assert_eq!(with(&[machine]), Some(8192));
            assert_eq!(with(&[]), None);
        }
    }
}
