//! Container images, as directories and as archives.

use crate::packages::{failing_members, relinked};
use crate::support::{Scratch, assert_holds};
use dwarfdiff::Class;

/// Makes `SIDE.oci`, and `SIDE.saved` as `docker save` did before version 25. A second argument names a digest to falsify.
const IMAGE: &str = r#"
import gzip, hashlib, json, os, shutil, subprocess, sys
side, lie = sys.argv[1], sys.argv[2:]
sha = lambda data: hashlib.sha256(data).hexdigest()
def put(path, data):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    open(path, 'wb').write(data if type(data) is bytes else json.dumps(data).encode())
def blob(sort, data):
    data = data if type(data) is bytes else json.dumps(data).encode()
    put(f'{side}.oci/blobs/sha256/{sha(data)}', data + b' ' * (sort in lie))
    return {'mediaType': 'application/vnd.oci.image.' + sort, 'digest': 'sha256:' + sha(data), 'size': len(data)}
for ending in ['oci', 'saved']:
    shutil.rmtree(f'{side}.{ending}', ignore_errors=True)
layer = subprocess.check_output(f'tar --mtime=@0 --sort=name -cf - -C {side} doc lib', shell=True)
packed = gzip.compress(layer, mtime=0)
config = {'rootfs': {'type': 'layers', 'diff_ids': ['sha256:' + sha(packed if 'diff_ids' in lie else layer)]}}
manifest = {'config': blob('config.v1+json', config), 'layers': [blob('layer.v1.tar+gzip', packed)]}
put(f'{side}.oci/index.json', {'manifests': [blob('manifest.v1+json', manifest)]})
put(f'{side}.oci/oci-layout', {'imageLayoutVersion': '1.0.0'})
folder, name = sha(layer + b'v1'), sha(json.dumps(config).encode()) + '.json'
listed = [{'Config': name, 'RepoTags': ['x:1'], 'Layers': [folder + '/layer.tar']}]
for path, data in [(folder + '/layer.tar', layer), (folder + '/VERSION', b'1.0'), (folder + '/json', {'id': folder}),
                   (name, config), ('manifest.json', listed), ('repositories', {'x': {'1': folder}})]:
    put(f'{side}.saved/{path}', data)
for ending in ['oci', 'saved']:
    subprocess.check_call(f'tar --mtime=@0 -cf {side}.{ending}.tar -C {side}.{ending} .', shell=True)
"#;

fn images() -> Scratch {
    let scratch = relinked();
    scratch.write("image.py", IMAGE).shell("python3 image.py a; python3 image.py b");
    scratch
}

#[test]
fn an_image_gets_the_verdict_of_its_files() {
    let scratch = images();
    let forms =
        [["a.oci", "b.oci"], ["a.oci.tar", "b.oci.tar"], ["a.saved.tar", "b.saved.tar"], ["a.oci.tar", "b.oci"]];
    for ([a, b], class) in forms.into_iter().zip([Class::Ordering, Class::Ordering, Class::Ordering, Class::Equivalent])
    {
        let report = scratch.compare(a, b, "");
        assert_eq!(report.verdict, class, "{report}");
    }
    assert_eq!(scratch.shell("cp -r a.oci copy").compare("a.oci", "copy", "").verdict, Class::Identical);
    assert_eq!(scratch.shell("echo >> copy/index.json").compare("a.oci", "copy", "").verdict, Class::Equivalent);

    scratch.shell("chmod g+w b/doc/notes; python3 image.py b");
    for [a, b] in forms {
        assert_eq!(failing_members(&scratch.compare(a, b, "")), ["layer 1/doc/notes"]);
    }
}

#[test]
fn a_false_digest_of_an_image_is_semantic() {
    let scratch = images();
    for lie in ["diff_ids", "config.v1+json", "layer.v1.tar+gzip"] {
        let report = scratch.shell(&format!("python3 image.py b {lie}")).compare("a.oci", "b.oci", "");
        assert_eq!(report.verdict, Class::Semantic, "{lie}");
        assert_holds(&report.to_string(), "sha256");
    }
}
