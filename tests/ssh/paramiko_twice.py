"""Logs in with no method, is refused, and tries another. Logs what the server says.

Usage: paramiko_twice.py PORT
"""

import contextlib
import logging
import sys

import paramiko


def main(port: str) -> None:
    logging.basicConfig(level=logging.INFO)
    with paramiko.Transport(("127.0.0.1", int(port))) as transport:
        transport.start_client()
        with contextlib.suppress(paramiko.BadAuthenticationType):
            transport.auth_none("ann")
        transport.auth_password("ann", "anything")


if __name__ == "__main__":
    main(*sys.argv[1:])
