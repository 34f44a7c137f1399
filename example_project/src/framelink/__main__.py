"""Print the messages in a capture: ``python -m framelink < capture.bin``."""

import sys

from framelink import Decoder


def main() -> None:
    decoder = Decoder()
    for payload in decoder.feed(sys.stdin.buffer.read()):
        print(payload.decode(errors="backslashreplace"))


if __name__ == "__main__":
    main()
