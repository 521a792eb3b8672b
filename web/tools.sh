# Puts on PATH what the page is built with, and installs what is missing. Source it from web/.

fail() {
    echo "error: $*" >&2
    exit 1
}

has() { command -v "$1" >/dev/null; }

target=wasm32-unknown-unknown

has npm || fail "the page needs Node.js 20.19 or later, with npm"
has cargo || fail "the page needs Rust 1.89 or later"

if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    rust=${XDG_CACHE_HOME:-$HOME/.cache}/numgame/rust-1.89
    if [ -d "$rust/lib/rustlib/$target" ]; then
        PATH=$rust/bin:$PATH
    elif has micromamba; then
        micromamba create --yes --quiet --prefix "$rust" --override-channels -c conda-forge \
            rust=1.89 rust-std-$target=1.89
        PATH=$rust/bin:$PATH
    elif has rustup; then
        rustup target add $target
    else
        fail "this Rust has no $target target, and neither rustup nor micromamba is here to get" \
            "one; install either, or your system's package for that target"
    fi
fi

[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
