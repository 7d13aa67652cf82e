#!/usr/bin/env bash
# layouts.sh PROGRAM: see layouts.c. It changes the layout, so it runs on a screen of its own.
set -eu
if [ $# = 1 ]; then
    { command -v setxkbmap && command -v xclip; } >/dev/null || exit 77
    exec "$(dirname "$0")/../../scripts/with-screen.sh" "$0" "$1" inside
fi
export SDL_VIDEO_DRIVER=x11 SDL_AUDIO_DRIVER=dummy SDL_RENDER_DRIVER=software
export SDL_FRAMEBUFFER_ACCELERATION=0 LATIDO_SAVE_DIR=layouts-saves
export ASAN_OPTIONS=detect_leaks=0 # Xlib keeps some memory
setxkbmap fr
"$1" 26 Z 4 Q 47 '^' 52 'ù' 44 Space
setxkbmap de
"$1" 29 Y 51 'Ö' 46 '´' 53 '^'
setxkbmap it
"$1" 51 'ò' 47 'è'
setxkbmap pt
"$1" 49 '~' 48 '´'
"$1" 0 ''
printf 'Vòng lặp' | xclip -selection clipboard >/dev/null 2>&1
for _ in $(seq 100); do xclip -o -selection clipboard >/dev/null 2>&1 && break; sleep 0.1; done
"$1" 0 'Vòng lặp'
