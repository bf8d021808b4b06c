from contextlib import closing

import httpx

from tests.support.processes import Installation, free_port, wait_until
from tests.support.remote import RemoteEvent


def test_a_first_start_offers_a_link_and_a_second_server_is_refused(laptop, tmp_path):
    laptop.environment["MUSTERHALL_PUBLIC_URL"] = laptop.url  # a laptop's link is in tests/hall/laptop
    server = laptop.serve()
    assert "Your name" in httpx.get(laptop.first_link(), trust_env=False).text

    same_folder = laptop.run("serve", "--host", "127.0.0.1", "--port", str(free_port()))
    assert (same_folder.returncode, "is running on" in same_folder.stderr) == (2, True)
    with closing(Installation(tmp_path / "other")) as other:
        same_port = other.run("serve", "--host", "127.0.0.1", "--port", str(laptop.port))
    assert (same_port.returncode, "choose another with --port" in same_port.stderr) == (2, True)

    first, second = laptop.organiser_token(), laptop.organiser_token()
    assert httpx.get(laptop.first_link(), trust_env=False).status_code == 404
    RemoteEvent(laptop.url, first).post("/events/", 401)
    RemoteEvent(laptop.url, second).create()

    server.kill()  # a crash leaves no lock behind
    server.wait()
    laptop.port = free_port()
    laptop.url = f"http://127.0.0.1:{laptop.port}"
    laptop.serve()
    assert RemoteEvent(laptop.url, second).get("")["name"] == "Winter Open"
    assert laptop.output().count("/invitation/") == 1


def test_bad_arguments_get_a_sentence(laptop):
    laptop.environment["MUSTERHALL_PASSWORD"] = "short"
    for arguments, words in (
        (("serve", "--host", "the hall"), "--host takes an IP address"),
        (("create-organiser", "olive@example.org"), "too short"),
    ):
        done = laptop.run(*arguments)
        assert (done.returncode, words in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_of_two_servers_started_together_on_one_port_with_their_own_folders_one_is_refused(laptop, tmp_path):
    (tmp_path / "other").mkdir()
    with closing(Installation(tmp_path / "other")) as other:
        address = ("--host", "127.0.0.1", "--port", str(laptop.port), "--processes", "1")
        servers = {each: each.start("serve", *address) for each in (laptop, other)}

        def has_answered(each):
            return servers[each].poll() is not None or "Start here" in each.output()

        wait_until(lambda: all(map(has_answered, servers)), "both to serve or give up")
        (refused,) = (each for each in servers if servers[each].poll() == 2)
        assert "choose another with --port" in refused.output()
