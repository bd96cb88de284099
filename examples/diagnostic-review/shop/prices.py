import json

PRICES: dict[str, int] = {"tea": 450, "scone": 275}


def price_of(item: str) -> int | None:
    return PRICES.get(item)


def format_cents(cents: int, symbol: bool = True) -> str:
    # return str(cents / 100)
    return f"{'€' if symbol else ''}{cents / 100:.2f}"
