// The standard library of Python 3.8 to 3.14, with the modules that later versions removed.
const STANDARD = new Set(
  `abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop
  base64 bdb binascii binhex bisect builtins bz2 calendar cgi cgitb chunk cmath cmd code codecs
  codeop collections colorsys compileall compression concurrent configparser contextlib
  contextvars copy copyreg cProfile crypt csv ctypes curses dataclasses datetime dbm decimal
  difflib dis distutils doctest dummy_threading email encodings ensurepip enum errno
  faulthandler fcntl filecmp fileinput fnmatch formatter fractions ftplib functools gc
  genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib
  imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache
  locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
  multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os
  ossaudiodev parser pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix
  posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue
  quopri random re readline reprlib resource rlcompleter runpy sched secrets select selectors
  shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3
  sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess
  sunau symbol symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios
  textwrap this threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc
  tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave
  weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib
  zoneinfo`.split(/\s+/),
);

export function isStandardModule(name: string): boolean {
  return STANDARD.has(name) || /^(?:__future__|__main__|_thread|_typeshed|_winapi)$/.test(name);
}

// Well-known distributions whose import name cannot be told from their own.
const IMPORTED_AS: Record<string, string[]> = {
  attrs: ["attr"],
  beautifulsoup4: ["bs4"],
  djangorestframework: ["rest_framework"],
  dnspython: ["dns"],
  gitpython: ["git"],
  grpcio: ["grpc"],
  matplotlib: ["mpl_toolkits"],
  mysqlclient: ["mysqldb"],
  opencv_python: ["cv2"],
  opencv_python_headless: ["cv2"],
  pillow: ["pil"],
  protobuf: ["google"],
  pycryptodome: ["crypto"],
  pymongo: ["bson", "gridfs"],
  pymupdf: ["fitz"],
  scikit_image: ["skimage"],
  scikit_learn: ["sklearn"],
  setuptools: ["pkg_resources"],
};

export function normalised(distribution: string): string {
  return distribution.toLowerCase().replace(/[-_.]+/g, "_");
}

/** The lower-case names under which a distribution may be imported: `PyYAML` gives `yaml` among them. */
export function importNames(distribution: string): string[] {
  const name = normalised(distribution);
  const words = name.split("_");
  const bare = name.replace(/^(?:python_|py_?|django_|types_)|_(?:python|py|binary)$/g, "");
  const known = Object.hasOwn(IMPORTED_AS, name) ? (IMPORTED_AS[name] ?? []) : [];
  return [name, `_${name}`, `${name}s`, bare, words.join(""), words[0] ?? name, ...known];
}
