"""What the player is told of a certificate that is not trusted."""

from marias.client.connection import news
from marias.client.connection.target import ServerTarget
from marias.protocol.dialling.trust import Changed, Unverified
from marias.text.i18n import N_, _

_OTHER_NAME = N_("It was made for another address.")
_UNKNOWN_SIGNER = N_("It is signed by an authority that this computer does not know.")
_REASONS = {
    9: N_("It is not valid yet. Is this computer's date right?"),
    10: N_("It has expired."),
    18: N_("It is self-signed."),
    19: _UNKNOWN_SIGNER,
    20: _UNKNOWN_SIGNER,
    62: _OTHER_NAME,
    64: _OTHER_NAME,
}
"""By OpenSSL's X509_V_ERR numbers."""


def distrust(target: ServerTarget, doubt: Unverified | Changed, may_ask: bool) -> news.Distrusted:
    if isinstance(doubt, Changed):
        return news.Distrusted(_changed(target, doubt), "")
    doubted = _("The certificate of {server} cannot be verified.").format(server=target.title)
    reason = _(_REASONS[doubt.code]) if doubt.code in _REASONS else f"({doubt.reason})"
    lines = [
        doubted,
        reason,
        _("Its SHA-256 fingerprint is:"),
        doubt.fingerprint,
        _("Trust it only if the server's operator gives you the same fingerprint."),
    ]
    if not may_ask:
        lines.append(way_to_trust(target))
    return news.Distrusted("\n".join(lines), doubt.fingerprint if may_ask else "")


def way_to_trust(target: ServerTarget) -> str:
    command = f"marias connect {target.key} --fingerprint {_('FINGERPRINT')}"
    return _("To trust it: {command}").format(command=command)


def declined(target: ServerTarget) -> str:
    return _("Nothing was sent to {server}.").format(server=target.title)


def _changed(target: ServerTarget, doubt: Changed) -> str:
    warning = _(
        "WARNING: the certificate of {server} is not the one that you trust. Someone may be "
        "posing as the server, so nothing was sent."
    )
    lines = [
        warning.format(server=target.title),
        _("You trust:"),
        doubt.pinned,
        _("The server shows:"),
        doubt.fingerprint,
        _("Ask the server's operator whether the certificate has changed."),
        way_to_trust(target),
    ]
    if target.pin and target.pin.is_saved:
        lines.append(_("To forget the old one, delete {file}").format(file=target.pin.path))
    return "\n".join(lines)
