// Compiling a bundle costs more than running it, so V8's compiled form is kept in the user's cache folder.
// V8 checks little of what it is given: another Node's cache, or a damaged one, crashes it. So all checks are here.

const fs: typeof import("node:fs") = require("node:fs");
const { dirname, isAbsolute, join }: typeof import("node:path") = require("node:path");

type Stats = import("node:fs").Stats;
type Script = import("node:vm").Script;

interface CodeCache {
  data: Buffer | undefined;
  /** Adds what this process has compiled, when that is due. It never throws. */
  update(script: Script): void;
}

interface Stored {
  /** How often the file was written. The first time, it holds no code: a home folder that is used once gains nothing. */
  writes: number;
  writtenAt: number;
  data?: Buffer;
}

const EARLY_WRITES = 4;
const REFRESH_MS = 60 * 60 * 1000;
const FOLDER_BYTES = 48 * 1024 * 1024;
const FOLDER_FILES = 64;
const CHUNK_BYTES = 64 * 1024;
const NOTHING: Stored = { writes: 0, writtenAt: 0 };

/** Windows has no such modes, and keeps a profile to its user. */
function isPrivate({ uid, mode }: Stats): boolean {
  return !process.getuid || (uid === process.getuid() && (mode & 0o022) === 0);
}

function cacheFolder({ XDG_CACHE_HOME, LOCALAPPDATA, HOME }: NodeJS.ProcessEnv): string | undefined {
  const base = [XDG_CACHE_HOME, LOCALAPPDATA, HOME && join(HOME, ".cache")].find((path) => path && isAbsolute(path));
  return base && join(base, "workgate");
}

/** Under `sudo`, or with a home folder that does not exist, nothing is made. */
function createFolder(folder: string): void {
  const base = dirname(folder);
  const { uid } = fs.statSync(fs.existsSync(base) ? base : dirname(base));
  if (process.getuid && uid !== process.getuid()) throw new Error("the folder is another user's");
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Some keep their home folder in git.
  fs.writeFileSync(join(folder, ".gitignore"), "*\n");
}

function identity(file: string): string {
  const { dev, ino, size, mtimeMs, ctimeMs } = fs.statSync(file);
  return [dev, ino, size, mtimeMs, ctimeMs].join();
}

/** Only tells file names apart, so `node:crypto` need not load. */
function shortHash(text: string): string {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) >>> 0;
  return hash.toString(36);
}

function readNext(descriptor: number, bytes: number): Buffer {
  const buffer = Buffer.allocUnsafeSlow(bytes);
  return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, bytes, null));
}

/** Through one small buffer, since fresh memory costs more than the reading. */
function continuesWith(descriptor: number, data: Buffer): boolean {
  const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  for (let at = 0; at < data.length; at += CHUNK_BYTES) {
    const bytes = fs.readSync(descriptor, chunk, 0, CHUNK_BYTES, null);
    if (data.compare(chunk, 0, bytes, at, Math.min(at + CHUNK_BYTES, data.length)) !== 0) return false;
  }
  return true;
}

/** A file is its key, the count of writes, and the code twice: comparing the copies is far quicker than a checksum. */
function read(file: string, key: Buffer): Stored {
  if (!fs.existsSync(file)) return NOTHING;
  const descriptor = fs.openSync(file, "r");
  try {
    const stats = fs.fstatSync(descriptor);
    const head = readNext(descriptor, key.length + 1);
    const bytes = (stats.size - head.length) / 2;
    if (!isPrivate(stats) || !head.subarray(0, -1).equals(key) || !Number.isInteger(bytes)) return NOTHING;
    // In a buffer of its own the code is aligned, which spares V8 a copy.
    const data = readNext(descriptor, bytes);
    if (!continuesWith(descriptor, data)) return NOTHING;
    return { writes: head[key.length] ?? 0, writtenAt: stats.mtimeMs, data: bytes > 0 ? data : undefined };
  } finally {
    fs.closeSync(descriptor);
  }
}

function removeOldest(folder: string): void {
  const files = fs
    .readdirSync(folder)
    .filter((name) => name.includes(".v8"))
    .map((name) => ({ file: join(folder, name), stats: fs.statSync(join(folder, name)) }))
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  for (const [index, { file, stats }] of files.entries()) {
    bytes += stats.size;
    if (bytes > FOLDER_BYTES || index >= FOLDER_FILES) fs.unlinkSync(file);
  }
}

function write(file: string, key: Buffer, writes: number, script: Script): void {
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    if (!fs.existsSync(dirname(file))) createFolder(dirname(file));
    if (!isPrivate(fs.lstatSync(dirname(file)))) return;
    // The key goes first, so that a full or read-only disk fails before the costly part.
    fs.writeFileSync(temporary, Buffer.concat([key, Buffer.of(writes)]), { flag: "wx", mode: 0o600 });
    const data = writes > 1 ? script.createCachedData() : undefined;
    if (data) fs.appendFileSync(temporary, Buffer.concat([data, data]));
    fs.renameSync(temporary, file);
    removeOldest(dirname(file));
  } finally {
    if (fs.existsSync(temporary)) fs.unlinkSync(temporary);
  }
}

/** The cache that this very binary made of this very bundle, under these flags. Any doubt means none. */
function openCodeCache(name: string, bundle: string, bundleHash: string): CodeCache | undefined {
  try {
    const folder = cacheFolder(process.env);
    if (!folder || process.env.NODE_DISABLE_COMPILE_CACHE) return undefined;
    const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
    if (stats && !isPrivate(stats)) return undefined;

    const { execPath, execArgv, version, versions, arch, env } = process;
    const place = JSON.stringify([execPath, execArgv, env.NODE_OPTIONS, bundle]);
    const file = join(folder, `${name}-${shortHash(place)}.v8`);
    const key = Buffer.from(
      [place, version, versions.v8, arch, identity(execPath), identity(bundle), bundleHash].join(),
    );
    const { writes, writtenAt, data } = stats ? read(file, key) : NOTHING;
    const isDue = writes < EARLY_WRITES || Date.now() - writtenAt > REFRESH_MS;
    const update = (script: Script): void => {
      try {
        if (isDue) write(file, key, Math.min(writes + 1, EARLY_WRITES), script);
      } catch {
        // The next call compiles again.
      }
    };
    return { data, update };
  } catch {
    return undefined;
  }
}

export = { openCodeCache };
