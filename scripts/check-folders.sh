#!/usr/bin/env bash
# Checks that the folders of src/ depend on each other as docs/architecture.md says.
. "$(dirname "$0")/common.sh"
cd "$root"

# Each folder with its library and its public headers. One may include only those above it.
layers='
base    core    base
math    core    math motion camera sheet flipbook
loop    core    loop
collide core    collide broadphase mover collide3d
sim     core    input tick sim pool
timeline core   timeline transport match
net     net     net
io      latido  io save
gfx     latido  gfx frame draw sprite text particles shader
audio   latido  audio
assets  latido  assets
layout  latido
app     latido  app live latido
tiled   tiled   tiled aseprite
'

# shellcheck disable=SC2016
find include src games examples tools starter -name '*.[ch]' -print0 | LAYERS=$layers xargs -0 awk '
function complain(text) { print FILENAME ":" FNR ": " text; failed = 1 }

BEGIN {
    rows = split(ENVIRON["LAYERS"], row, "\n")
    for (r = 1; r <= rows; r++) {
        words = split(row[r], word, " ")
        if (words) { rank[word[1]] = r; library[word[1]] = word[2] }
        for (w = 3; w <= words; w++) owner[word[w] ".h"] = word[1]
    }
}

FNR == 1 {
    split(FILENAME, path, "/")
    is_public = path[1] == "include"
    here = is_public ? owner[path[3]] : path[1] == "src" ? path[2] : ""
    if ((is_public || path[1] == "src") && !(here in rank))
        complain("has no place in the table of scripts/check-folders.sh")
}

here == "sim" && /lt_now_ns *\(|<(sys\/)?time\.h>/ { complain("sim reads a clock") }

# The parts of the runtime are handed what they need, and of each other they know only the display,
# but that the debug tools look at the online match.
here == "app" && path[4] ~ /./ && path[3] ~ /^(display|devices|debug|online)$/ {
    if (/(^|[^a-z_])lt_app([^a-z_]|_[a-z_]+ *\(|$)/) complain(path[3] " may not see lt_app")
    known = path[3] == "debug" ? "debug|display|online" : path[3] "|display"
    if (/^ *# *include *"(app|\.\.)\// && $0 !~ "\"app/(" known ")/" && $0 !~ "app/platform.h")
        complain("of the runtime, " path[3] " may include only " known " and platform.h")
}

/^ *# *include/ && match($0, /[<"][^>"]*/) {
    name = substr($0, RSTART + 1, RLENGTH - 1)
    is_private = substr($0, RSTART, 1) == "\""
    parts = split(name, part, "/")
    if (part[1] == "..") there = part[2] == ".." && part[3] == "src" ? part[4] : here ? part[2] : ""
    else there = part[1] == "latido" ? owner[part[2]] : is_private && parts > 1 ? part[1] : ""
    is_private = part[1] != "latido"

    if (here && library[here] == "core" && (name ~ /^SDL/ || (is_public && name == "windows.h")))
        complain("the core includes " name)
    if (!(there in rank) || there == here) next
    if (FILENAME ~ /^tools\/latido\/relay\// && name ~ /^net\/wire\//) next # it compiles these in
    if (is_private && (is_public || library[there] != library[here]))
        complain("includes " name ", which is private to another library")
    else if (here && (rank[there] > rank[here] || (here == "collide" && there == "loop")))
        complain(here " may not depend on " there)
}

END { exit failed }
' || die "the folders do not keep to their order"
say "the folders keep to their order"
