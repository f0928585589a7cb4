import re

from harness.certificates import make_certificate


def test_the_page_plays_over_https(visit, serve, tmp_path):
    certificate = make_certificate(tmp_path)
    flags = ("--tls-cert", certificate.path, "--tls-key", certificate.key_path)
    daemon = serve("--web", "tls+tcp:0:interface=127.0.0.1", *flags)
    port = re.search(r"Site \(TLS\) starting on (\d+)", daemon.log)[1]
    anna = visit("Anna", f"https://127.0.0.1:{port}/", ignore_https_errors=True)
    anna.sit_with_bots("Mau-Mau")
    anna.page.locator(".hand [data-card]").first.wait_for()
