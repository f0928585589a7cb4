"""Certificates, made when a test needs them."""

import datetime
import ipaddress
import ssl
from dataclasses import dataclass
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import NameOID

LOOPBACK = ("localhost", "127.0.0.1", "::1")
_PEM = serialization.Encoding.PEM


@dataclass(frozen=True)
class Certificate:
    """A certificate and its key, in memory and as two PEM files."""

    path: Path
    key_path: Path
    x509: x509.Certificate
    key: ec.EllipticCurvePrivateKey

    @property
    def fingerprint(self):
        return self.x509.fingerprint(hashes.SHA256()).hex(":").upper()

    def client_context(self):
        """Trusts this certificate, or those that it has signed, and no other."""
        return ssl.create_default_context(cafile=self.path)

    def server_context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.path, self.key_path)
        return context


def make_certificate(folder, name="server", hosts=LOOPBACK, issuer=None, days=(-1, 30)):
    """Write `name.crt` and `name.key`. Without an `issuer` it is self-signed, and can sign others.

    `days` are those from today on which it begins and ends.
    """
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])
    signer = issuer.key if issuer else key
    begins, ends = (datetime.datetime.now(datetime.UTC) + datetime.timedelta(day) for day in days)
    builder = x509.CertificateBuilder(
        issuer_name=issuer.x509.subject if issuer else subject,
        subject_name=subject,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=begins,
        not_valid_after=ends,
    )
    for extension, critical in (
        (x509.SubjectAlternativeName(map(_alternative_name, hosts)), False),
        (x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False),
        (x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), False),
        (x509.BasicConstraints(ca=issuer is None, path_length=None), True),
        (_usage(signs_others=issuer is None), True),
    ):
        builder = builder.add_extension(extension, critical)
    signed = builder.sign(signer, hashes.SHA256())
    made = Certificate(folder / f"{name}.crt", folder / f"{name}.key", signed, key)
    made.path.write_bytes(signed.public_bytes(_PEM))
    made.key_path.touch(mode=0o600)
    made.key_path.write_bytes(
        key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return made


def _alternative_name(host):
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _usage(signs_others):
    return x509.KeyUsage(
        digital_signature=True,
        key_cert_sign=signs_others,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        crl_sign=False,
        encipher_only=False,
        decipher_only=False,
    )
