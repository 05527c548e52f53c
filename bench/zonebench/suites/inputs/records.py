"""Work for suite `programs`: many small objects that are built, serialised, parsed and sorted."""

import json

total = 0
for batch in range(3):
    records = [{"id": number, "name": f"item-{number * 7919 % 10007}",
                "tags": [str(number % divisor) for divisor in (3, 5, 7)]}
               for number in range(batch, 12_000)]
    parsed = json.loads(json.dumps(records))
    parsed.sort(key=lambda record: (record["name"], record["id"]))
    total += sum(len(record["name"]) + record["id"] for record in parsed[::3])
print(total)
