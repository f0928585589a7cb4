from concurrent.futures import ThreadPoolExecutor
from random import Random

from harness.crowd import Crowd
from harness.daemon import Daemon, run_marias


def test_a_backup_taken_under_load_restores_to_a_server_on_which_the_deals_finish(tmp_path):
    backup, ssh = tmp_path / "backup", ("--ssh", "tcp:0:interface=127.0.0.1")
    with Daemon(tmp_path / "old", *ssh) as old, ThreadPoolExecutor() as beside:
        crowd = Crowd(old, 6, Random(3))
        crowd.finish_a_deal_everywhere()
        moves = crowd.moves
        backing_up = beside.submit(run_marias, "backup", "--data", old.data, backup)
        crowd.play(until=backing_up.done)
        assert backing_up.result().returncode == 0, backing_up.result().stderr
        assert crowd.moves > moves
        assert "another server" in run_marias("restore", "--data", old.data, backup).stderr

    new = Daemon(tmp_path / "new", *ssh)
    assert run_marias("restore", "--data", new.data, backup).stderr == ""
    with new:
        assert "with 6 tables restored" in new.log
        assert host_key_in(new.log) == host_key_in(old.log)
        # They have played on since the backup, and must forget that.
        for player in crowd.players:
            player.deal = []
        crowd.daemon = new
        crowd.resume()
        crowd.finish_a_deal_everywhere()
        assert run_marias("check", new.data).stdout.startswith("No faults. Tables in play: 6.")


def host_key_in(log):
    return log.split("The SSH host key is ")[1].split()[0]
