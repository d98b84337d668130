import struct
from pathlib import Path


def main():
    with Path("numbers.dat").open("w+b") as file:
        for i in range(1, 50001):
            file.write(struct.pack("<i", i))
        file.seek(0)
        total = 0
        while data := file.read(4):
            total += struct.unpack("<i", data)[0]
    print(total)
