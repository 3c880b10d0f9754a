"""大きな配列を、CPU のキャッシュに収まるかたまりに分けます。"""

BLOCK = 2**16  # 一度に扱う要素数の目安


def blocks(length: int, width: int, least: int = 1) -> list[slice]:
    """1 つあたり width 要素の項目 length 個を、least 個以上ずつに区切ります。"""
    size = max(BLOCK // width, least)
    return [slice(start, start + size) for start in range(0, length, size)]


def row_blocks(n_rows: int, width: int) -> list[slice]:
    """行を区切ります。細かすぎると、NumPy を呼ぶ手間のほうが大きくなります。"""
    return blocks(n_rows, width, least=1024)
