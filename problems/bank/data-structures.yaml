# Model-written for this course, answers included: none of it comes from a teacher or a real exam.
# `source_type` is the kind of practice. `source_file` is given only where a question adapts that file.

- id: interface-or-layout
  node: data-structures
  chapter: 2
  type: choice
  belt: white
  form: discriminate
  question: Which of these is an abstract data type, as opposed to a way of implementing one?
  options:
    - A map from keys to values
    - A hash table with chaining
    - A doubly linked list of nodes
    - A sorted array of pairs
  answer: A
  explanation: >-
    A map says what you can do: store, find and remove by key. The others say how data lies in memory,
    and each could implement a map at a different cost.
  hint: For each, ask whether you could draw its memory from the name alone.
  source: ai_generated

- id: array-operations
  node: dynamic-arrays
  chapter: 2
  type: choice
  belt: white
  question: Which operation on a Python list gets slower in proportion to the length of the list?
  options:
    - '`items.pop()`'
    - '`len(items)`'
    - '`items.pop(0)`'
    - '`items[-1] = 0`'
  answer: C
  explanation: >-
    Removing the first item shifts every later one left. Removing the last moves nothing, the length is
    stored, and any index is reached by arithmetic.
  hint: Picture the slots in memory before and after each operation.
  source: ai_generated
  source_type: practice_exam

- id: remove-while-looping
  node: dynamic-arrays
  chapter: 2
  type: code_prediction
  belt: orange
  question: |-
    What does this print?
    ```python
    a = [2, 4, 6, 7]
    for x in a:
        if x % 2 == 0:
            a.remove(x)
    print(a)
    ```
  answer: '[4, 7]'
  explanation: >-
    Removing 2 shifts 4 into index 0, but the loop goes on to index 1, so 4 is never examined. Removing
    6 then ends the loop. Build a new list instead of changing the one you are walking.
  hint: The loop keeps an index. Write down the list and that index after each pass.
  source: ai_generated

- id: array-or-linked
  node: linked-lists
  chapter: 2
  type: choice
  belt: white
  form: discriminate
  question: Which takes O(1) time in a singly linked list but Θ(n), at worst, in a dynamic array?
  options:
    - Reading the item at a position you are given
    - Finding out whether a given value is present
    - Inserting after an item you have already reached
    - Removing the smallest of the stored values
  answer: C
  explanation: >-
    A linked list changes two pointers, whereas an array shifts all later items. Reading by position favours
    the array, and finding a value or the minimum is a scan in both.
  hint: For each operation, count the items that must be visited or moved.
  source: ai_generated
  source_type: practice_exam

- id: insert-after
  node: linked-lists
  chapter: 2
  type: choice
  belt: yellow
  form: find_error
  question: |-
    This should insert `new` after `node` in a singly linked list. What does it do instead?
    ```python
    node.next = new
    new.next = node.next
    ```
  options:
    - '`new` points to itself, and the rest is lost'
    - '`new` points to `node`, and the two form a loop'
    - '`new` lands before `node`, and the rest is kept'
    - '`new` points to `None`, and the rest is lost'
  answer: A
  explanation: >-
    The first line overwrites the link to the rest of the list, so the second reads back `new`. Swap the
    lines: attach the new node first, then redirect its predecessor.
  hint: Draw the arrows after the first line, before you read the second.
  source: ai_generated
  source_type: other

- id: hash-equality
  node: hash-tables
  chapter: 2
  type: choice
  belt: white
  form: discriminate
  question: Which rule must the hash function of a hash table obey for lookups to be correct?
  options:
    - Equal hashes must mean equal keys
    - Larger keys must have larger hashes
    - Similar keys must have similar hashes
    - Equal keys must have equal hashes
  answer: D
  explanation: >-
    A lookup has to start where the insert did, so equal keys must hash alike. Different keys may share
    a hash: the table tells them apart by comparing the keys themselves.
  hint: Imagine breaking each rule. Could a stored key still be found?
  source: ai_generated
  source_type: other

- id: probing-delete
  node: hash-tables
  chapter: 2
  type: choice
  belt: yellow
  form: find_error
  question: >-
    A table has 7 slots, h(k) = k mod 7 and linear probing. After inserting 10, 17 and 24, a student deletes
    17 by emptying its slot. What goes wrong?
  options:
    - A search for 10 reports that it is absent
    - A search for 24 reports that it is absent
    - A search for 17 reports that it is present
    - An insert of 31 overwrites the stored 24
  answer: B
  explanation: >-
    All three keys hash to 3, so they sit in slots 3, 4 and 5. A search stops at an empty slot, and now
    stops at 4. Leave a tombstone there, which searches pass and inserts may reuse.
  hint: Place the keys, then recall what tells a search to stop.
  source: ai_generated
  source_type: homework
  source_file: problems/sheet-1.md

- id: probing-figure
  node: hash-tables
  chapter: 2
  type: fill_blank
  belt: yellow
  question: >-
    The table in the figure uses h(k) = k mod 7 and linear probing. If 19 is inserted next, it lands in
    slot ____.
  answer: '1'
  acceptable_answers:
    - '1'
    - one
    - slot 1
  requires_assets: true
  assets:
    - path: assets/probing-table.svg
      role: figure
      type: diagram
      caption: A hash table with seven slots, some of them filled
  explanation: >-
    19 mod 7 is 5. Slots 5 and 6 are taken, the probe wraps round to slot 0, which is taken too, and slot
    1 is the first free one.
  hint: Find the home slot of the key, then follow the probes one at a time.
  source: ai_generated
  source_type: practice_exam

- id: two-sum
  node: hash-tables
  chapter: 2
  type: code
  belt: green
  question: >-
    Write `two_sum(a, target)`, which returns two positions `(i, j)` with `i < j` whose values add up
    to `target`, or `None` if there are none. It must take expected O(n) time.
  answer: |-
    ```python
    def two_sum(a, target):
        seen = {}
        for j, x in enumerate(a):
            if target - x in seen:
                return seen[target - x], j
            seen[x] = j
        return None
    ```
  language: python
  expected_behavior: Returns any valid pair in expected linear time, and never uses one position twice.
  tests:
    - two_sum([4, 9, 1, 6], 10) in [(1, 2), (0, 3)]
    - two_sum([3, 3], 6) == (0, 1)
    - two_sum([3], 6) is None
  explanation: >-
    A dict from value to position replaces the inner search. Looking before storing keeps an item from
    being paired with itself.
  hint: Standing at one item, what exactly do you need to know about the earlier ones?
  source: ai_generated
  source_type: homework
  source_file: problems/sheet-1.md

- id: two-stack-cost
  node: stacks-and-queues
  chapter: 2
  type: true_false
  belt: orange
  question: >-
    True or false: a queue built from two stacks can spend Θ(n) on one dequeue, so n operations on an
    empty one can take Θ(n²) in all.
  answer: false
  explanation: >-
    Each item is pushed and popped at most once on each stack, so n operations take O(n) in all. A long
    transfer makes the following dequeues cheap.
  hint: Follow one item from the moment it enters until it leaves.
  source: ai_generated
  source_type: other

- id: tree-insertions
  node: binary-search-trees
  chapter: 2
  type: diagram
  belt: orange
  question: >-
    Insert 50, 30, 70, 40, 60, 35 in that order into an empty, plain binary search tree. Draw it, or list
    the children of each node, and give its height in edges.
  answer: >-
    50 has left child 30 and right child 70. 30 has right child 40, 40 has left child 35, and 70 has left
    child 60. The height is 3.
  diagram_type: binary_search_tree
  render_hint: >-
    Insert in the given order with no rebalancing, smaller keys to the left. Draw the root at the top
    and count height in edges.
  assets:
    - path: assets/search-tree.svg
      role: worked_solution
      type: diagram
      caption: The tree after all six insertions
  explanation: >-
    Each key walks down from the root and becomes a leaf. 35 goes left of 50, right of 30 and left of
    40, which makes the longest path.
  hint: Start every insertion at the root, and never move a key already placed.
  source: ai_generated
  source_type: practice_exam

- id: heap-pop
  node: heaps
  chapter: 2
  type: fill_blank
  belt: blue
  question: >-
    A binary min-heap is stored as `[2, 5, 3, 9, 6, 4, 8]`. After one pop, which moves the last item to
    the root and sifts it down, the 8 is at index ____, counting from 0.
  answer: '5'
  acceptable_answers:
    - '5'
    - five
    - index 5
  explanation: >-
    The 8 swaps with its smaller child, 3, to reach index 2, then with 4 to reach index 5. The heap is
    now `[3, 5, 4, 9, 6, 8]`.
  hint: Draw the array as a tree. Which child may safely become the parent of the other?
  source: ai_generated
  source_type: practice_exam
