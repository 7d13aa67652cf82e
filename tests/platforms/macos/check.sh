#!/usr/bin/env bash
# What can be checked of a macOS bundle without a Mac: its folders, and the names by which its
# Mach-O files find each other. They are built by LLVM with no SDK, and cannot be run.
. "$(dirname "$0")/../../../scripts/common.sh"

"$scripts/setup.sh" clang macos
PATH=$(llvm-config --bindir):$PATH
make_scratch
cd "$scratch"
target=x86_64-apple-macos11
link=(-fuse-ld=lld -nostdlib "-L$scratch/cellar/lib" -lSystem)
mkdir -p cellar/{lib,licenses} sdk
touch cellar/licenses/outer.txt

# library FILE INSTALL_NAME SOURCE [FLAG...]
library() {
    echo "$3" | clang --target=$target -dynamiclib -o "cellar/lib/$1" -install_name "$2" "${@:4}" -x c -
}
library libSystem.dylib /usr/lib/libSystem.B.dylib 'void bind(void) __asm__("dyld_stub_binder"); void bind(void) {}' \
    -fuse-ld=lld -nostdlib
library libinner.2.dylib "$scratch/cellar/lib/libinner.2.dylib" 'int inner(void) { return 0; }' "${link[@]}"
library libouter.1.dylib "$scratch/cellar/lib/libouter.1.dylib" \
    'int inner(void); int outer(void) { return inner(); }' "${link[@]}" -linner.2
chmod a-w cellar/lib/*

quietly cmake -S "$root/tests/platforms/macos" -B build -DCELLAR="$scratch/cellar" \
    -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_VERSION=20.0 -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
    -DCMAKE_OSX_SYSROOT="$scratch/sdk" -DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_TARGET=$target \
    -DCMAKE_EXE_LINKER_FLAGS="${link[*]}" -DCMAKE_INSTALL_NAME_TOOL="$(command -v llvm-install-name-tool)"
quietly cmake --build build --target zip
cmake -E tar xf build/fruit-1.0-darwin-x86_64.zip
cd fruit-1.0-darwin-x86_64

app=app.app/Contents
for file in $app/{Info.plist,Resources/assets/app/coin.png,Frameworks/lib{outer.1,inner.2}.dylib} \
    assets/plain/coin.png lib/lib{outer.1,inner.2}.dylib; do
    [ -f "$file" ] || die "the bundle lacks $file"
done
if [ -e $app/MacOS/assets ] || [ -e assets/app ]; then
    die "the application's assets lie where SDL does not look"
fi

# names FILE TEXT...: each text is among the file's load commands, and no path of this machine is.
names() {
    local commands text
    commands=$(llvm-otool -l "$1")
    [[ $commands != *"$scratch"* ]] || die "$1 names a folder of the machine that built it"
    for text in "${@:2}" /usr/lib/libSystem.B.dylib; do
        [[ $commands == *" $text "* ]] || die "$1 does not name $text"
    done
}
names $app/MacOS/app @rpath/libouter.1.dylib @loader_path/../Frameworks
names plain @rpath/libouter.1.dylib @loader_path/lib
for folder in $app/Frameworks lib; do
    names "$folder/libouter.1.dylib" @rpath/libouter.1.dylib @rpath/libinner.2.dylib
    names "$folder/libinner.2.dylib" @rpath/libinner.2.dylib
done
say "a macOS bundle holds its assets and libraries where they are looked for"
