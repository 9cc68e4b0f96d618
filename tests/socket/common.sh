# What the tests of whole programs share: servers and players in the background, on loopback ports
# that the system picks, in a scratch folder. Set `bin` first.
# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # the variables are those of the scripts that source this file

work=$(mktemp -d)
cd "$work" || exit
export THORP_CONTENT=$root/content XDG_DATA_HOME=$work/data
unset THORP_PASSWORD JOURNAL_STREAM
declare -A pids urls

clean_up() {
    local status=$? file
    ((${#pids[@]} == 0)) || kill -KILL "${pids[@]}" 2>/dev/null || true
    wait 2>/dev/null
    if ((status != 0)); then
        for file in "$work"/*.err; do
            [[ ! -s $file ]] || tail -v -n 25 "$file" >&2
        done
    fi
    rm -rf "$work"
}
trap clean_up EXIT

# await COMMAND...   Runs it until it succeeds.
await() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || die "Waited in vain for: $*"
        sleep 0.05
    done
}

# spawn NAME COMMAND...   Its output goes to NAME.out and NAME.err.
spawn() {
    : >"$1.out"
    : >"$1.err"
    "${@:2}" >"$1.out" 2>"$1.err" </dev/null &
    pids[$1]=$!
}

# ends NAME STATUS
ends() {
    local status=0
    wait "${pids[$1]}" 2>/dev/null || status=$?
    unset "pids[$1]"
    ((status == $2)) || die "$1 ended with $status, not $2."
}

# stop NAME SIGNAL STATUS
stop() {
    kill "-$2" "${pids[$1]}"
    ends "$1" "$3"
}

# says NAME TEXT
says() {
    grep -qF -- "$2" "$1.err"
}

must_say() {
    says "$@" || die "$1 did not say: $2"
}

has_started() {
    [[ -s $1.out ]] && return
    kill -0 "${pids[$1]}" 2>/dev/null || die "$1 did not start."
    return 1
}

note_url() {
    await has_started "$1"
    urls[$1]=$(sed -n 's/^listening on //p' "$1.out")
}

# serve NAME [OPTION]...   Patient with its players, since the machine may be loaded.
serve() {
    spawn "$1" "$bin/thorp-server" --port 0 --idle-time 300 --stall-time 300 "${@:2}"
    note_url "$1"
}

# play NAME [ARGUMENT]...
play() {
    spawn "$1" "$bin/thorp" run --json --wait 120 "${@:2}"
}

# refused TEXT [ARGUMENT]...   thorp run fails with these words, and prints no result.
refused() {
    play refused "${@:2}"
    ends refused 2
    must_say refused "$1"
    [[ ! -s refused.out ]] || die "A refused player printed a result."
}

# page SERVER PATH [CURL_OPTION]...
page() {
    curl --silent --show-error --fail --noproxy '*' --max-time 60 "http${urls[$1]#ws}$2" "${@:3}"
}

# total METRIC SERVER...
total() {
    local each
    for each in "${@:2}"; do
        page "$each" /metrics
    done | awk -v name="$1" '$1 == name { sum += $2 } END { printf "%d\n", sum }'
}

# reaches N METRIC SERVER...
reaches() {
    (($(total "${@:2}") >= $1))
}

# result NAME KEY
result() {
    grep -oP "\"$2\": ?\"?\K\w+" "$1.out" | sed -n 1p
}

# agree NAME...   They all end well, and print the same.
agree() {
    local name
    for name in "$@"; do
        ends "$name" 0
        [[ $(result "$name" digest) ]] || die "$name printed no digest."
        cmp -s "$1.out" "$name.out" || die "$1 and $name disagree."
    done
}

# year_together URL SERVERS [ARGUMENT]...
# Three play a year with a plugin, one with another mod is refused, and a fourth joins midway.
year_together() {
    local url=$1 servers ticks given=(--room year-together-code --mod counter "${@:3}") part
    read -ra servers <<<"$2"
    ticks=$(total thorp_ticks_total "${servers[@]}")
    mkdir -p counter/hooks
    wat2wasm "$root/tests/socket/counter.wat" -o counter/hooks/counter.wasm
    echo '{"items": [{"name": "odd_thing"}]}' >odd-mod.json
    "$bin/thorp" run --ticks 40000 --mod counter --no-compress --record part.rec >/dev/null
    part=$(stat -c %s part.rec)
    # The third player records into a pipe, so the town stands still midway until that is read.
    rm -f recording
    mkfifo recording
    play host --host "$url" --players 3 --years 1 "${given[@]}"
    play second --join "$url" "${given[@]}"
    play third --join "$url" --no-compress --record recording "${given[@]}"
    timeout 300 sh -c "exec <recording; head -c $part; : >midway; until [ -e go ]; do sleep 0.05; done; cat" \
        >third.rec &
    pids[reader]=$!
    await test -e midway

    refused odd-mod --join "$url" --mod odd-mod.json "${given[@]}"
    play fourth --join "$url" --record fourth.rec "${given[@]}"
    await test -s fourth.rec
    ticks=$(($(total thorp_ticks_total "${servers[@]}") - ticks))
    ((ticks > 30000 && ticks < 200000)) || die "The fourth joined at tick $ticks."
    : >go
    agree host second third fourth
    ends reader 0
    rm midway go

    (($(result host tick) == 216000)) || die "The year ended at tick $(result host tick)."
    (($(total thorp_desyncs_total "${servers[@]}") == 0 &&
        $(total thorp_commands_total "${servers[@]}") > 0)) ||
        die "Towns differed, or the steward gave no command."
    ! says host plugin || die "The plugin did not last the year."
}
