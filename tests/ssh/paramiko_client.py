"""Joins standard input and output to `json` at a tavern, through paramiko.

Usage: paramiko_client.py PORT USER [RSA_KEY_FILE]
"""

import sys
import threading

import paramiko


def pass_input_on(channel: paramiko.Channel) -> None:
    for line in sys.stdin.buffer:
        channel.sendall(line)
    channel.shutdown_write()


def main(port: str, user: str, key_file: str = "") -> int:
    with paramiko.Transport(("127.0.0.1", int(port))) as transport:
        transport.start_client()
        if key_file:
            key = paramiko.RSAKey.from_private_key_file(key_file)
            transport.auth_publickey(user, key)
        else:
            transport.auth_interactive_dumb(user)
        channel = transport.open_session()
        channel.exec_command("json")
        threading.Thread(target=pass_input_on, args=[channel], daemon=True).start()
        for line in channel.makefile("rb"):
            sys.stdout.buffer.write(line)
            sys.stdout.buffer.flush()
        return int(channel.recv_exit_status())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
