"""The order in which a wheel's nuts are tightened."""


def across_the_hub(count: int) -> list[str]:
    """Each lug is as nearly opposite the last as can be: 1-3-2-4, 1-3-5-2-4."""
    half = count // 2
    if count % 2:
        places = [step * half % count for step in range(count)]
    else:
        places = [step // 2 + step % 2 * half for step in range(count)]
    return [f"lug{place + 1}" for place in places]
