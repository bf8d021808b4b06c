# What PyInstaller puts in the download. It follows import statements, so this lists what they do not show.
import tomllib
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

HERE = Path(SPECPATH)
PROJECT = tomllib.loads((HERE.parent / "pyproject.toml").read_text(encoding="utf-8"))
OURS = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
# These load modules by name, or read files of their own.
WHOLE = [
    *OURS,
    *"""
    bootstrap celery chardet docx drf_spectacular_sidecar filelock granian heroicons icalendar kombu
    psycopg_binary python_calamine rapidfuzz rest_framework rustworkx tzdata
    django/conf/locale django/core django/db/backends/postgresql django/db/backends/sqlite3 django/forms
    django/middleware django/template django/templatetags django/views
    django/contrib/auth django/contrib/contenttypes django/contrib/messages django/contrib/sessions
    django/contrib/staticfiles drf_spectacular whitenoise/middleware.py
    """.split(),
]
UNUSED_FOLDERS = {"__pycache__", "__pyinstaller", "tests", "redoc"}
UNUSED_SUFFIXES = {".po", ".map", ".pyi", ".pxd", ".h", ".typed"}


def files_of(part):
    """Each file of an installed package or a part of one, with its path below site-packages."""
    installed = Path(find_spec(part.split("/")[0]).origin).parent.parent
    top = installed / part
    for file in [top] if top.is_file() else sorted(filter(Path.is_file, top.rglob("*"))):
        if file.suffix not in UNUSED_SUFFIXES and UNUSED_FOLDERS.isdisjoint(file.relative_to(top).parts):
            yield file, file.relative_to(installed)


modules, datas = [], copy_metadata("musterhall", recursive=True)  # the version, and every licence
for part in WHOLE:
    for file, path in files_of(part):
        if file.suffix in (".py", ".so", ".pyd"):
            modules.append(".".join([*path.parent.parts, path.name.split(".")[0]]).removesuffix(".__init__"))
        else:
            datas.append((file, path.parent))

found = Analysis(
    [HERE / "entry.py"],
    hiddenimports=modules,
    datas=datas,
    hookspath=[HERE / "hooks"],
    # readline and _dbm would bring in libraries under the GPL and the Sleepycat licence.
    excludes=["_dbm", "_distutils_hack", "pip", "readline", "setuptools", "tkinter"],
    # Their source is kept too: a stored roster report holds a digest of it, and the office worker is a script.
    module_collection_mode={"rosters": "pyz+py", "rulepacks": "pyz+py"},
)
program = EXE(PYZ(found.pure), found.scripts, [("u", None, "OPTION")], exclude_binaries=True, name="musterhall")
COLLECT(program, found.binaries, found.datas, name="musterhall")
