class Node:
    def __init__(self, key):
        self.key, self.left, self.right = key, None, None


def inserted(tree, key):
    if tree is None:
        return Node(key)
    if key < tree.key:
        tree.left = inserted(tree.left, key)
    else:
        tree.right = inserted(tree.right, key)
    return tree


def height(tree):
    return 0 if tree is None else max(height(tree.left), height(tree.right)) + 1


def main():
    root = None
    for i in range(1, 60001):
        root = inserted(root, i * 7919 % 100003)
    print(height(root))
