"""Usage: embed.py NAME. Writes NAME_packed.js: Emscripten's loader for NAME.wasm, and its bytes as src/lzma.ts reads
them. A bundler may lose a file that lies beside a script, but it always carries a script."""
import base64
import lzma
import sys
from pathlib import Path

name = sys.argv[1]
wasm = Path(f"{name}.wasm").read_bytes()
packed = lzma.compress(wasm, lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA1, "lc": 4, "lp": 0, "pb": 0}])
Path(f"{name}_packed.js").write_text(f'export {{ default as create }} from "./{name}.js";\n'
                                     f"export const size = {len(wasm)};\n"
                                     f'export const packed = "{base64.b64encode(packed).decode()}";\n', "ascii")
