# Model-written for this course, answers included: none of it comes from a teacher or a real exam.
# `source_type` is the kind of practice. `source_file` is given only where a question adapts that file.

- id: sort-properties
  node: searching-and-sorting
  chapter: 3
  type: choice
  belt: white
  form: discriminate
  question: >-
    A sort copies its input to a second array of the same size, and always keeps equal keys in their original
    order. How is it described?
  options:
    - In place, but not stable
    - Stable, but not in place
    - Stable, and also in place
    - Not stable, and not in place
  answer: B
  explanation: >-
    Stability is about the order of equal keys; being in place is about extra memory. The two are independent,
    and the usual merge sort is just such a sort.
  hint: Take the two facts one at a time, and name the property each is about.
  source: ai_generated
  source_type: other

- id: two-key-sort
  node: searching-and-sorting
  chapter: 3
  type: choice
  belt: yellow
  form: find_error
  question: >-
    Records should be ordered by year, and by name within each year. A student sorts by year and then
    by name, with a stable sort, and the years come out mixed. What is the repair?
  options:
    - Use an in-place sort for both passes
    - Use an unstable sort for the second pass
    - Sort by year, then by name in reverse
    - Sort by name first, and then by year
  answer: D
  explanation: >-
    The last pass decides the main order, and stability keeps the earlier order among its ties. So the
    most important key goes last.
  hint: How much of the first ordering survives the second pass?
  source: ai_generated
  source_type: example
  source_file: sources/sorting.md

- id: nearly-sorted
  node: searching-and-sorting
  chapter: 3
  type: choice
  belt: white
  question: >-
    In an array of n items, each is at most 3 places from its sorted position. How long does insertion
    sort take?
  options:
    - Θ(n)
    - Θ(log n)
    - Θ(n log n)
    - Θ(n²)
  answer: A
  explanation: >-
    Insertion sort makes one pass, plus one shift per inversion. An item here can be out of order with
    only a few near neighbours, so the inversions are at most linear in number.
  hint: How far can the inner loop slide any one item?
  source: ai_generated
  source_type: practice_exam

- id: doubling-the-range
  node: binary-search
  chapter: 3
  type: choice
  belt: white
  question: >-
    Binary search needs at most 20 tests on a sorted array of a million items. At most how many does it
    need on four million?
  options:
    - '24'
    - '40'
    - '22'
    - '80'
  answer: C
  explanation: >-
    Each test halves the range, so two tests bring four million down to one million. Multiplying the size
    only adds to the count.
  hint: How many items are left after the first test?
  source: ai_generated

- id: search-range
  node: binary-search
  chapter: 3
  type: choice
  belt: yellow
  form: find_error
  question: |-
    This should return the first index whose item is at least `x`, or `len(a)` if there is none. With `a = [2, 4, 6]`, which `x` exposes its bug?
    ```python
    def lower_bound(a, x):
        lo, hi = 0, len(a) - 1
        while lo < hi:
            mid = (lo + hi) // 2
            if a[mid] < x:
                lo = mid + 1
            else:
                hi = mid
        return lo
    ```
  options:
    - '1'
    - '4'
    - '7'
    - '6'
  answer: C
  explanation: >-
    The result can never exceed the first value of `hi`, so for 7 it returns 2 instead of 3. There are
    len(a) + 1 possible answers: start with `hi = len(a)`.
  hint: List the results that the function should be able to return, and those it can.
  source: ai_generated
  source_type: practice_exam

- id: bisect-pair
  node: binary-search
  chapter: 3
  type: code_prediction
  belt: orange
  form: discriminate
  question: |-
    What does this print?
    ```python
    from bisect import bisect_left, bisect_right
    a = [1, 3, 3, 3, 8, 9]
    print(bisect_right(a, 3), bisect_left(a, 5))
    ```
  answer: 4 4
  explanation: >-
    `bisect_right` gives the first index whose item is greater than the target, `bisect_left` the first
    whose item is at least the target. Both searches stop at the 8.
  hint: Both return a place to insert. They differ only in how they treat equal items.
  source: ai_generated
  source_type: other

- id: rotated-minimum
  node: binary-search
  chapter: 3
  type: code
  belt: brown
  question: >-
    A non-empty sorted list of distinct numbers has been rotated, as in `[15, 18, 2, 3, 6, 12]`. Write
    `minimum(a)`, which returns its least value in O(log n) time, and state the loop invariant.
  answer: |-
    ```python
    def minimum(a):
        lo, hi = 0, len(a) - 1
        while lo < hi:  # Invariant: the minimum is in a[lo..hi], ends included.
            mid = (lo + hi) // 2
            if a[mid] > a[hi]:
                lo = mid + 1
            else:
                hi = mid
        return a[lo]
    ```
  language: python
  expected_behavior: Halves the range on each pass, and also handles one item and a list that is not rotated.
  tests:
    - minimum([15, 18, 2, 3, 6, 12]) == 2
    - minimum([1, 2, 3]) == 1
    - minimum([2, 1]) == 1
    - minimum([7]) == 7
  explanation: >-
    If the middle item exceeds the last in the range, the drop lies to its right. Otherwise that half
    is in order, and the minimum is the middle item or to its left.
  hint: Sketch the values as a graph. Which single comparison says what part of it you are on?
  source: ai_generated
  source_type: homework
  source_file: problems/sheet-1.md

- id: merge-comparisons
  node: merge-sort
  chapter: 3
  type: fill_blank
  belt: yellow
  question: >-
    The usual merge of two sorted lists of 8 items each makes at least ____ comparisons, and on some inputs
    exactly that many.
  answer: '8'
  acceptable_answers:
    - '8'
    - eight
  explanation: >-
    Each comparison outputs one item, and comparing stops when either list runs out. That is soonest when
    one list lies wholly below the other. The worst case is 15.
  hint: When can the merge stop comparing and simply copy?
  source: ai_generated
  source_type: practice_exam

- id: merge-or-quick
  node: quicksort
  chapter: 3
  type: subjective
  belt: blue
  form: discriminate
  question: >-
    Merge sort and quicksort both make two recursive calls and do linear work outside them. Why can only
    quicksort take quadratic time?
  answer: >-
    Merge sort splits by position, always in half, so it has about log n levels. Quicksort splits by value
    around a pivot. Extreme pivots remove one item at a time, giving n levels and n + (n − 1) + … + 1
    work.
  keywords:
    - pivot
    - half
  explanation: >-
    Neither does more than linear work per level, so the difference is the depth of the recursion, and
    only in quicksort does the data decide that.
  hint: What decides the sizes of the two subproblems in each sort?
  source: ai_generated
  source_type: practice_exam

- id: sorting-marks
  node: sorting-costs
  chapter: 3
  type: true_false
  belt: orange
  question: >-
    True or false: sorting n exam marks, each a whole number from 0 to 100, can be done in O(n) time in
    the worst case.
  answer: true
  explanation: >-
    Counting sort tallies the 101 possible marks in O(n + 101). The Ω(n log n) bound is for sorts that
    only compare, on keys that may all differ.
  hint: Recall what the lower bound on sorting assumes.
  source: ai_generated
  source_type: other
