"""From launch to the first answer, against a stock start with both networks."""

from tests.benchmarks.inputs import KINDS, photo
from tests.benchmarks.timing import moments_of_lines


def main(top):
    def first_answer(*command):
        return min(moments_of_lines(*command, file)[0] for _ in range(2))

    file = photo(*KINDS["12 MP JPEG"], top)
    stock = first_answer("tests.benchmarks.stock")
    print(f"{'stock':14}{stock:5.1f} s")
    for options in (["--quick"], []):
        ours = first_answer("privacy_guard", "check", "--json", *options)
        print(f"{' '.join(['check', *options]):14}{ours:5.1f} s ({ours / stock:.2f})")
