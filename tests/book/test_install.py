import subprocess
import zipfile

FIT = """
import matplotlib_fontja, miwake as mw
print(mw.fit_cg([1, -1], *mw.datasets.insects()).w.round(2).tolist())
"""


def fitted(python, folder):
    return subprocess.check_output([python, "-I", "-c", FIT], cwd=folder, text=True)


def test_the_wheel_holds_only_the_library_and_works(uv, install, tmp_path):
    uv("build", "--wheel", "--out-dir", tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        folders = {name.split("/")[0] for name in archive.namelist()}
    assert {name for name in folders if not name.endswith(".dist-info")} == {"miwake"}
    assert fitted(install(tmp_path / "venv", wheel), tmp_path) == "[8.18, -9.38]\n"


def test_the_last_commit_installs_from_a_git_url(install, pytestconfig, tmp_path):
    requirement = f"miwake[book] @ git+{pytestconfig.rootpath.as_uri()}"
    assert (
        fitted(install(tmp_path / "venv", requirement), tmp_path) == "[8.18, -9.38]\n"
    )
