#!/usr/bin/env bash
# play.sh TOOL: plays the zips that scripts/check-starter.sh has unpacked here, on an X server.
set -euo pipefail
export LC_ALL=C.UTF-8 LATIDO_SAVE_DIR=saves SDL_AUDIO_DRIVER=dummy
here=$(dirname "$0") tool=$1
. "$here/../support.sh"

# Prints the colours of a picture, which under the shader are black and green.
colours() { convert "$1" -alpha off -unique-colors -depth 8 txt: | grep -oE '#[0-9A-F]{6}' | sort | xargs; }
green_at_map() { convert "$1" -crop 128x96+0+0 -format '%[fx:mean.g > 0.5]' info:; }

# shows_dialog COMMAND...: with no arguments and no terminal, as after a double click.
shows_dialog() {
    "$@" >/dev/null 2>&1 &
    local game=$! status=0 x=0 top height try
    # The game's own window stays hidden, so all that is lit on the screen is the dialog.
    for try in $(seq 150); do
        read -r x top height < <(import -silent -window root miff:- | convert - -threshold 10% -trim \
            -format '%[fx:w > 100 ? page.x + int(w / 2) : 0] %[fx:page.y] %h\n' info: 2>/dev/null) || true
        if [ "${x:-0}" != 0 ]; then break; fi
        kill -0 $game
        sleep 0.2
    done
    # With no window manager it may not get the keys, so click down its middle until that meets OK.
    for try in $(seq 100); do
        kill -0 $game 2>/dev/null || break
        xdotool mousemove "$x" $((top + height * (9 - try % 5) / 10)) sleep 0.1 click 1 key Return sleep 0.2
    done
    kill $game 2>/dev/null || true
    wait $game || status=$?
    same "$* shows a dialog when it cannot start, and then fails" $status 1
}

linux/game --headless --stats --replay coins.ltr >linux.txt
hash=$(hash_of <linux.txt) map=$(grep '^map' linux.txt)

for game in linux/game "wine windows/game.exe"; do
    $game --stats --replay coins.ltr --speed 10 --screenshot shot.png 2>log | tr -d '\r' >out
    same "$game replays the recording" "$(hash_of <out)" "$hash"
    same "$game reads the map" "$(grep '^map' out)" "$map"
    same "$game draws it through the shader" "$(colours shot.png) $(green_at_map shot.png)" "#000000 #00FF00 1"
    same "$game does not complain" "$(grep -iE 'error|warning' log)" ""
    rm shot.png
done

grep -E '^You need glibc 2\.[0-9]+ or later' linux/README.txt
same "no sound library is needed to start" "$(ldd linux/game | grep -E 'pulse|asound|pipewire')" ""
# ALSA's null device takes silence as fast as it comes, so only the rest is kept.
cat >alsa.conf <<'END'
pcm.!default { type file; file "| tr -d '\\000' >sound.raw"; slave.pcm { type null } }
END
ALSA_CONFIG_PATH=$PWD/alsa.conf SDL_AUDIO_DRIVER=alsa linux/game --replay coins.ltr --speed 10 &>log
same "sound plays through ALSA" "$(head -c 1000 sound.raw | wc -c)" 1000

objdump=x86_64-w64-mingw32-objdump
same "game.exe opens no console" "$($objdump -p windows/game.exe | grep -o 'Windows [GC]UI')" "Windows GUI"
x86_64-w64-mingw32-gcc -o probe.exe "$here/probe_windows.c" -lgdi32
same "Windows finds its icon, and it prints to its parent's console" \
    "$(wine probe.exe 'windows\game.exe' && tr -d '\r' <probe.txt | xargs)" "icon ffd24a console Usage:"

# One match of all three, through a relay.
match=(--headless --fps 60 --ticks 120 --stats)
"$tool" relay --listen 127.0.0.1:0 >relay.txt 2>&1 &
until relay=$(grep -oE '127\.0\.0\.1:[0-9]+' relay.txt | head -n 1 | grep .); do sleep 0.1; done
linux/game "${match[@]}" --host 127.0.0.1:0 --relay "$relay" --peers 3 >host.txt &
host=$!
until invite=$(sed -n 's/^invite: //p' host.txt | grep .); do kill -0 $host; sleep 0.1; done
wine windows/game.exe "${match[@]}" --join "$invite" >guest.txt &
guest=$!
node "$here/web.mjs" web "$PWD" "$hash" "$map" "$invite"
wait $host
wait $guest
same "Windows plays online with Linux" "$(hash_of <guest.txt)" "$(hash_of <host.txt)"
same "and so does the page" "$(hash_of <page.txt)" "$(hash_of <host.txt)"
same "the page draws through the shader" "$(colours page.png)" "#000000 #00FF00"

rm {linux,windows}/assets/game/zstd.tmx
shows_dialog linux/game
shows_dialog wine windows/game.exe
