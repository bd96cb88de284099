from shop.prices import format_cents, price_of


class Cart:
    def __init__(self) -> None:
        self.items: list[str] = []

    @property
    def total(self) -> int:
        runningTotal = 0
        for item in self.items:
            runningTotal += price_of(item).real
        return runningTotal

    def receipt(self) -> str:
        return format_cents(str(self.total))
