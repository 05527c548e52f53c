# Work for suite `programs`: small JSON objects that are built and grouped.
[range(20000) | {id: ., name: "item-\(. * 7919 % 1009)", parts: [., . + 1]}]
| group_by(.name)
| map({name: .[0].name, total: (map(.parts | add) | add)})
| map(.total)
| add
