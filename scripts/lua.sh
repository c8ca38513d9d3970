# shellcheck shell=bash
# Packs, tests and lints the Lua module.

packages_lua() { echo luajit love xvfb xauth libgl1-mesa-dri; }
packages_lua_lint() { echo lua-check python3; }

pack_lua() {
  gather_libraries
  mkdir -p lua
  cp -r "$work/native" lua/carom
  generate_for lua >lua/carom.lua
  pack_folder lua lua
}

# LÖVE keeps its files under the first, and plays no sound with the second.
run_love() { XDG_DATA_HOME=$work/saves ALSOFT_DRIVERS=null xvfb-run -a timeout 120 love "$@"; }

# The example plays itself, from its folder and then from an archive. It leaves a screenshot in the build folder.
test_lua() {
  setup lua
  in_work_folder
  pack_lua
  cp -r "$root/examples/love" love
  cp -r "$root/examples/maps" love/
  unzip -q "$build/carom-lua-$(version).zip" -d love
  (cd love && luajit "$root/bindings/lua/tests/test.lua" "$root")
  run_love love --play "$build/love.png"
  (cd love && zip -qr1 ../game.love .)
  run_love game.love --play "$build/love.png"
}

lint_lua() {
  setup lua_lint
  generate_for lua | luacheck --quiet --no-max-line-length --filename carom.lua -
  project_files '*.lua' ':!bindings/lua/src' | xargs -0 luacheck --quiet
}
