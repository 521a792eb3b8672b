//! The memory that searches may take. The Python package compiles this file too.

/// The lowest limit that leaves room for a search.
pub const LEAST: u64 = 10_000_000;

/// A limit is for the process, which also holds its code, its buffers and the allocator's slack.
/// Without one, it is half of what is available.
pub fn for_data(limit: Option<u64>) -> Option<usize> {
    let limit = limit.or_else(|| Some(available()? / 2))?;
    Some(usize::try_from(limit.saturating_sub(8 << 20) / 4 * 3).unwrap_or(usize::MAX))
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
    use std::io::Read;
    linux::available(&|path| {
        // These files state no size, and would be read a few bytes at a time.
        let mut text = String::with_capacity(4096);
        std::fs::File::open(path).ok()?.read_to_string(&mut text).ok()?;
        Some(text)
    })
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::Path;

    /// For each version of cgroups: its mount, the file with a limit, and the name of the memory
    /// that cannot be given back.
    const V1: [&str; 3] = ["/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"];
    const V2: [&str; 3] = ["/sys/fs/cgroup", "memory.max", "anon"];

    /// The least room in the machine, in the process's own cgroup, and in those above it.
    pub fn available(read: &dyn Fn(&Path) -> Option<String>) -> Option<u64> {
        let text = |path: &str| read(Path::new(path)).unwrap_or_default();
        let (machine, groups) = (text("/proc/meminfo"), text("/proc/self/cgroup"));
        let bytes = |name| Some(figure(&machine, name)? << 10);
        let own = |controller| groups.lines().find_map(|line| line.split_once(controller));
        let ([mount, limit, held], group) = match own(":memory:/") {
            Some((_, group)) => (V1, group),
            None => (V2, own("0::/").map_or("", |(_, group)| group)),
        };
        let room = |group: &Path| {
            let file = |name| read(&Path::new(mount).join(group).join(name));
            let limit: u64 = file(limit)?.trim().parse().ok()?;
            let binds = bytes("MemTotal:").is_none_or(|total| limit < total);
            let held = || figure(&file("memory.stat")?, held);
            binds.then(|| limit.saturating_sub(held().unwrap_or(0)))
        };
        let rooms = Path::new(group).ancestors().filter_map(room);
        rooms.chain(bytes("MemAvailable:")).min()
    }

    /// The number on the line that opens with `name`.
    fn figure(text: &str, name: &str) -> Option<u64> {
        let rest = |line| str::strip_prefix(line, name)?.strip_prefix(' ');
        let rest = text.lines().find_map(rest)?;
        rest.split_whitespace().next()?.parse().ok()
    }

    #[test]
    fn the_tightest_group_decides() {
        let with = |files: &[(&str, &str)]| {
            let find = |path: &Path| files.iter().find(|file| path == Path::new(file.0));
            available(&|path| Some(find(path)?.1.into()))
        };
        let machine = ("/proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8 kB\n");
        let version_2 = [
            machine,
            ("/proc/self/cgroup", "0::/jobs/one\n"),
            ("/sys/fs/cgroup/jobs/one/memory.max", "max\n"),
            ("/sys/fs/cgroup/jobs/memory.max", "5000\n"),
            ("/sys/fs/cgroup/jobs/memory.stat", "anon_thp 1\nanon 1000\n"),
        ];
        let version_1 = [
            machine,
            ("/proc/self/cgroup", "4:memory:/one\n0::/\n"),
            ("/sys/fs/cgroup/memory/one/memory.limit_in_bytes", "700\n"),
        ];
        assert_eq!(with(&version_2), Some(4000));
        assert_eq!(with(&version_1), Some(700));
        assert_eq!(with(&[machine]), Some(8192));
        assert_eq!(with(&[]), None);
    }
}
