from shop.cart import Cart
from shop.prices import price_of
