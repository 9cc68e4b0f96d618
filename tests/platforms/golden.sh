# What scripts/test-platforms checks and scripts/update-golden writes. Paths start at the root.
# shellcheck shell=bash
# shellcheck disable=SC2034 # the variables are for the scripts that source this file

scenario=tests/platforms/eventful.json
digests=tests/platforms/eventful.digests
last_tick=540000 # two and a half years
interval=54000
save_tick=450123
frozen=tests/save/frozen

# The same lines as the probe prints, from the command line. golden_lines THORP WORK_FOLDER [OPTION]...
golden_lines() {
    local thorp=$1 save=$2/golden.thorp tick from=("$scenario")
    shift 2
    rm -f "$save"
    for ((tick = interval; tick <= last_tick; tick += interval)); do
        "$thorp" run "${from[@]}" --ticks "$interval" --save "$save" --json "$@" |
            sed -E 's/^\{"tick":([0-9]+),"digest":"([0-9a-f]+)".*/\1 \2/'
        from=(--load "$save")
    done
}
