//! The flavours of each format of package, and their limits.

#![cfg(target_os = "linux")]

use crate::packages::{failing_members, relinked};
use crate::support::{Scratch, assert_holds};
use dwarfdiff::Class::{Equivalent, Metadata, Ordering, Semantic, Unknown};

fn python<'s>(scratch: &'s Scratch, script: &str) -> &'s Scratch {
    let head = "import base64, bz2, gzip, hashlib, io, json, lzma, struct, tarfile, zipfile\n";
    scratch.write("make.py", head.to_owned() + script).shell("python3 make.py")
}

#[test]
fn sparse_files_are_filled_in() {
    let scratch = Scratch::new();
    scratch.shell(
        "for at in 1 2 3 4 5 6 7; do echo x$at | dd of=disk bs=64k seek=$at status=none; done; truncate -s 1M disk
         touch -d @0 disk; tar -cf whole.tar disk; tar -S -cf gnu.tar disk
         for v in 0.0 0.1 1.0; do tar -H pax --sparse-version=$v --pax-option=delete=?time -cf $v.tar disk; done
         echo y >> disk; tar -S -cf other.tar disk",
    );
    for name in ["gnu.tar", "0.0.tar", "0.1.tar", "1.0.tar"] {
        assert!(scratch.read(name).len() < 1 << 19);
        assert_eq!(scratch.compare("whole.tar", name, "").verdict, Equivalent, "{name}");
        assert_eq!(failing_members(&scratch.compare("other.tar", name, "")), ["disk"]);
    }
}

#[test]
fn a_pax_value_may_hold_a_newline() {
    let scratch = Scratch::new();
    let script = "for name in 'ab':
        with tarfile.open(name + '.tar', 'w') as tar:
            entry = tarfile.TarInfo('ping')
            entry.pax_headers = {'SCHILY.xattr.security.capability': '\\1\\n' + name}
            tar.addfile(entry)";
    assert_eq!(python(&scratch, script).compare("a.tar", "b.tar", "").verdict, Metadata);
}

const CPIO: &str = r"
def newc(name, data, mode):
    head = b'070701' + b'%08x' * 13 % (1, mode, 0, 0, 1, 0, len(data), 0, 0, 0, 0, len(name) + 1, 0) + name + b'\0'
    return head + bytes(-len(head) % 4) + data + bytes(-len(data) % 4)
def odc(name, data, mode):
    return b'070707' + b'%06o' * 7 % (0, 1, mode, 0, 0, 1, 0) + b'%011o%06o%011o' % (0, len(name) + 1, len(data)) + name + b'\0' + data
def binary(name, data, mode):
    head = struct.pack('>13H', 0o70707, 0, 1, mode, 0, 0, 1, 0, 0, 0, len(name) + 1, 0, len(data)) + name + b'\0'
    return head + bytes(len(head) % 2) + data + bytes(len(data) % 2)
def cpio(form, name, data):
    return form(name, data, 0o100644) + form(b'TRAILER!!!', b'', 0)
";

#[test]
fn cpio_opens_in_each_flavour_and_in_chains() {
    let scratch = Scratch::new();
    let script = "
for side in [b'a', b'b']:
    for form in [newc, odc, binary]:
        open(f'{side.decode()}.{form.__name__}', 'wb').write(cpio(form, b'last', side))
    chain = gzip.compress(cpio(newc, b'first', b'1'), mtime=0) + lzma.compress(cpio(newc, b'second', b'2'))
    open(side + b'.chain', 'wb').write(chain + cpio(newc, b'last', side))";
    python(&scratch, &[CPIO, script].concat());
    for form in ["odc", "binary"] {
        assert_eq!(scratch.compare("a.newc", &format!("a.{form}"), "").verdict, Equivalent);
        assert_eq!(failing_members(&scratch.compare("a.newc", &format!("b.{form}"), "")), ["last"]);
    }
    assert_eq!(failing_members(&scratch.compare("a.chain", "b.chain", "")), ["last"]);
}

#[test]
fn rpm_opens_with_either_payload_and_its_links_follow_build_ids() {
    let scratch = relinked();
    let script = r"
import re, subprocess
def header(tags):
    index = store = b''
    for tag, values in tags.items():
        is_text = type(values[0]) is str
        index += struct.pack('>4I', tag, 8 if is_text else 4, len(store), len(values))
        store += b''.join(value.encode() + b'\0' if is_text else struct.pack('>I', value) for value in values)
    return b'\x8e\xad\xe8\1' + struct.pack('>3I', 0, len(tags), len(store)) + index + store
def rpm(path, side, is_indexed=False, lie=b''):
    library = open(side + '/lib/libx.so', 'rb').read()
    id = re.search('ID: (.*)', subprocess.getoutput(f'readelf -n {side}/lib/libx.so'))[1]
    files = [('/lib/', 'libx.so', 0o100755, library), (f'/lib/.build-id/{id[:2]}/', id[2:], 0o120777, b'../../libx.so')]
    indexed = lambda at, data: b'07070X%08x\0\0' % at + data + bytes(-len(data) % 4)
    stored = [indexed(at, data) if is_indexed else newc(f'.{folder}{name}'.encode(), data, mode)
              for at, (folder, name, mode, data) in enumerate(files)]
    payload = gzip.compress(b''.join(stored) + newc(b'TRAILER!!!', b'', 0), mtime=0)
    folders, names, modes, contents = zip(*files)
    main = header({1028: [len(data) for data in contents], 1030: modes, 1035: [hashlib.md5(library).hexdigest(), ''],
                   1036: ['', '../../libx.so'], 1096: [1, 2], 1116: [0, 1], 1117: names, 1118: folders})
    signatures = header({269: [hashlib.sha1(main + lie).hexdigest()]})
    open(path, 'wb').write(b'\xed\xab\xee\xdb'.ljust(96, b'\0') + signatures + bytes(-len(signatures) % 8) + main + payload)
rpm('a.rpm', 'a'), rpm('b.rpm', 'b'), rpm('indexed.rpm', 'b', True), rpm('false.rpm', 'a', lie=b'x')";
    python(&scratch, &[CPIO, script].concat());
    for (name, class) in [("b.rpm", Ordering), ("indexed.rpm", Ordering), ("false.rpm", Semantic)] {
        let report = scratch.compare("a.rpm", name, "");
        assert_eq!(report.verdict, class, "{report}");
    }
}

#[test]
fn a_zip_opens_behind_a_script() {
    let scratch = Scratch::new();
    let script = "for name in 'ab':
        open(name + '.pyz', 'w').write('#!/usr/bin/python3\\n')
        with zipfile.ZipFile(name + '.pyz', 'a') as archive:
            archive.writestr(zipfile.ZipInfo('main.py'), name, zipfile.ZIP_BZIP2)";
    assert_eq!(failing_members(&python(&scratch, script).compare("a.pyz", "b.pyz", "")), ["main.py"]);
}

#[test]
fn the_digests_of_a_signed_jar_follow_its_files() {
    let scratch = relinked();
    let script = r"
sha = lambda data: base64.b64encode(hashlib.sha256(data).digest())
def jar(path, side, main=b'A', lie=''):
    library = open(side + '/lib/libx.so', 'rb').read()
    row = lambda data, of: b'Name: libx\r\n .so\r\nSHA-256-Digest: %s\r\n\r\n' % sha(data * (1 + (lie == of)))
    section = row(library, 'file')
    manifest = b'Main-Class: %s\r\n\r\n' % main + section
    signed = b'SHA-256-Digest-Manifest: %s\r\n\r\n' % sha(manifest) + row(section, 'section')
    with zipfile.ZipFile(path, 'w') as archive:
        for name, data in [('MANIFEST.MF', manifest), ('X.SF', signed), ('X.RSA', sha(signed))]:
            archive.writestr(zipfile.ZipInfo('META-INF/' + name), data)
        archive.writestr(zipfile.ZipInfo('libx.so'), library)
jar('a.jar', 'a'), jar('b.jar', 'b'), jar('main.jar', 'a', b'B')
jar('file.jar', 'a', lie='file'), jar('section.jar', 'a', lie='section')";
    python(&scratch, script);
    for (name, class) in [("b", Ordering), ("main", Semantic), ("file", Semantic), ("section", Semantic)] {
        let report = scratch.compare("a.jar", &format!("{name}.jar"), "");
        assert_eq!(
            (report.verdict, failing_members(&report).len()),
            (class, usize::from(class == Semantic)),
            "{report}"
        );
    }
}

#[test]
fn no_bytes_hide_in_or_after_a_stream() {
    let scratch = Scratch::new();
    let script = r"
frame = lambda data: b'\x28\xb5\x2f\xfd\x20%c%c\0\0' % (len(data), len(data) << 3 | 1) + data
skipped = lambda sort, data: b'%c\x2a\x4d\x18' % sort + struct.pack('<I', len(data)) + data
for name, data in [('gz', gzip.compress(b'text', mtime=0)), ('xz', lzma.compress(b'text')), ('bz2', bz2.compress(b'text')), ('zst', frame(b'text'))]:
    open('plain.' + name, 'wb').write(data)
    open('tail.' + name, 'wb').write(data + b'x')
    open('cut.' + name, 'wb').write(data[:-2])
open('parallel', 'wb').write(b''.join(skipped(0x50, b'\x0b\0\0\0') + frame(part) for part in [b'te', b'xt']))
open('hiding', 'wb').write(frame(b'text') + skipped(0x51, b'more'))";
    python(&scratch, script);
    for ending in ["gz", "xz", "bz2", "zst"] {
        assert_eq!(scratch.compare("parallel", &format!("plain.{ending}"), "").verdict, Equivalent);
        assert_eq!(scratch.compare("parallel", &format!("tail.{ending}"), "").verdict, Unknown);
        assert_holds(&scratch.compare("parallel", &format!("cut.{ending}"), "").to_string(), "at byte");
    }
    assert_eq!(scratch.compare("plain.zst", "hiding", "").verdict, Unknown);
}

#[test]
fn bombs_are_refused() {
    let scratch = Scratch::new();
    let script = "
def tar(path, files):
    with tarfile.open(path, 'w:gz', compresslevel=1) as archive:
        for name, data, changes in files:
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            for key, value in changes.items():
                setattr(entry, key, value)
            archive.addfile(entry, io.BytesIO(data))
tar('plain', [('x', b'x', {})])
tar('hole', [('x', b'', {'pax_headers': {'GNU.sparse.size': str(1 << 40)}})])
tar('links', [('x', bytes(4 << 20), {})] + [(str(n), b'', {'type': tarfile.LNKTYPE, 'linkname': 'x'}) for n in range(999)])
tar('deep', [('a/' * 100000 + 'x', b'', {})])
tar('keys', [('info/index.json', json.dumps({'name': 'n', 'version': '1', 'k' * 99999: {n: 0 for n in range(9999)}}).encode(), {})])
tar('rows', [('x-1.dist-info/RECORD', b'a\\n' * 9000000, {})])";
    python(&scratch, script);
    for bomb in ["hole", "links", "deep", "keys", "rows"] {
        let report = scratch.compare("plain", bomb, "");
        assert_eq!((report.verdict, report.findings.len()), (Unknown, 1), "{bomb}");
        assert_holds(&report.findings[0].summary, "more than their limit");
    }
}
