# shellcheck shell=bash
# Packs, tests and lints the NuGet package. None of it needs NuGet.org.

# Runs the .NET SDK on the path, or else conda-forge's.
run_dotnet() {
  local dotnet
  dotnet=$(command -v dotnet || conda_tool dotnet-sdk=8 lib/dotnet/dotnet)
  DOTNET_CLI_HOME=$build/tools/dotnet-home DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 MSBUILDDISABLENODEREUSE=1 \
    DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 UseSharedCompilation=false \
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_TieredPGO=0 NuGetAudit=false "$dotnet" "$@"
}

pack_csharp() {
  gather_libraries
  mkdir -p csharp
  cp "$root"/bindings/csharp/*.{cs,csproj,md} csharp/
  cp -r "$work/native" csharp/
  generate_for csharp >csharp/Generated.cs
  run_dotnet pack csharp --verbosity quiet --configuration Release --output "$build" -p:Version="$(version)"
  echo "Wrote $build/Carom.$(version).nupkg"
}

# Prints the C# blocks of the manual as one method.
csharp_of_docs() {
  local blocks
  blocks=$(awk '/^```/ { inside = /csharp/; next } inside' "$root/docs/csharp.md")
  grep '^using [^ ]*;' <<<"$blocks"
  echo "static class Docs { public static void Run() { $(grep -v '^using [^ ]*;' <<<"$blocks")"
  echo "} }"
}

# A game installs the package and runs on .NET. The same game then runs on Mono, with the files laid out as in Unity.
test_csharp() {
  local mono
  in_work_folder
  pack_csharp
  cp -r "$root/bindings/csharp/tests" game
  csharp_of_docs >game/Docs.cs
  export NUGET_PACKAGES=$work/nuget
  run_dotnet add game package Carom --version "$(version)" --source "$build" >added.log || fail "$(<added.log)"
  run_dotnet build game --verbosity quiet --configuration Release --no-restore
  (cd "$root" && run_dotnet "$work/game/bin/Release/net8.0/Game.dll")

  mono=$(conda_tool mono=6.12 bin/mono)
  unzip -qj "$build/Carom.$(version).nupkg" lib/netstandard2.1/Carom.dll "runtimes/$(this_platform)/native/*" -d plugins
  cp game/bin/Release/netstandard2.1/Game.dll plugins/
  (cd "$root" && "$mono" "$work/plugins/Game.dll")
}

# The compiler's warnings are errors when it is packed.
lint_csharp() { run_dotnet format whitespace "$root/bindings/csharp" --folder --verify-no-changes; }
