def shifted(s, key):
    coded = ""
    for letter in s:
        if "a" <= letter <= "z":
            coded += chr((ord(letter) - 97 + key) % 26 + 97)
        else:
            coded += letter
    return coded


def main():
    message = "gallia est omnis divisa in partes tres, quarum unam incolunt belgae"
    for number in range(1, 5001):
        message = shifted(message, number % 26)
    print(message)
