# Puts the .NET 8 SDK on the PATH. No package comes from a feed.
# shellcheck shell=bash
# shellcheck source=scripts/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../../scripts/common.sh"

if [[ $(dotnet --version 2>/dev/null) != 8.* ]]; then
    export DOTNET_ROOT=$root/build-dotnet/lib/dotnet
    [[ -d $DOTNET_ROOT/sdk ]] ||
        quietly micromamba create -y -p "$root/build-dotnet" --override-channels -c conda-forge dotnet-sdk=8 ||
        die "Install the .NET 8 SDK, or micromamba to fetch it."
    PATH=$DOTNET_ROOT:$PATH
fi
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 \
    DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 NuGetAudit=false
# No build server outlives a script.
export MSBUILDDISABLENODEREUSE=1 DOTNET_CLI_USE_MSBUILD_SERVER=0 UseSharedCompilation=false

# only_packages_from FOLDER   For the projects below the current folder.
only_packages_from() {
    echo "<configuration><packageSources><clear/><add key=\"local\" value=\"$1\"/></packageSources></configuration>" \
        >nuget.config
}
