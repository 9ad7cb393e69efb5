# Model-written for this course, answers included: none of it comes from a teacher or a real exam.
# `source_type` is the kind of practice. `source_file` is given only where a question adapts that file.

- id: matrix-or-lists
  node: graphs
  chapter: 4
  type: choice
  belt: white
  form: discriminate
  question: >-
    For which task is an adjacency matrix asymptotically faster, in the worst case, than unsorted adjacency
    lists?
  options:
    - Testing whether two given vertices share an edge
    - Listing all the neighbours of one given vertex
    - Visiting every edge of a large, sparse graph
    - Adding a new vertex that has no edges yet
  answer: A
  explanation: >-
    The matrix answers an edge test from one cell, where a list must be scanned. But it reads a whole
    row to find neighbours, reads V² cells to find all edges, and needs a new row and column for a vertex.
  hint: For each task, count the cells read and the list entries read.
  source: ai_generated
  source_type: other

- id: edge-count-claim
  node: graphs
  chapter: 4
  type: choice
  belt: yellow
  form: find_error
  question: >-
    A student says: "This simple undirected graph has 4 vertices and 3 edges, so it must be a tree." Which
    graph shows the mistake?
  options:
    - A path that runs through four vertices
    - One vertex joined to three other vertices
    - A square whose four sides are its edges
    - A triangle and one vertex on its own
  answer: D
  explanation: >-
    The triangle with a lone vertex has the right counts, but has a cycle and is not connected. V − 1
    edges make a tree only if the graph is also connected. The path and the star are trees, and the square
    has 4 edges.
  hint: A counterexample must fit the premise and break the conclusion.
  source: ai_generated
  source_type: practice_exam

- id: tree-or-dag
  node: graphs
  chapter: 4
  type: choice
  belt: yellow
  form: discriminate
  question: A directed graph has the edges s→t, s→u, t→v and u→v. What is it?
  options:
    - A rooted tree, and so also a DAG
    - A DAG, but not a rooted tree
    - A rooted tree, but not a DAG
    - Not a DAG, since it has a cycle
  answer: B
  explanation: >-
    No walk along the arrows returns to its start, so it is a DAG. But v has two parents, which a rooted
    tree forbids. Paths that split and meet again are not a directed cycle.
  hint: Draw it. Follow the arrows, and count those that enter each vertex.
  source: ai_generated
  source_type: other

- id: degree-claim
  node: graphs
  chapter: 4
  type: choice
  belt: white
  form: find_error
  question: >-
    A report says that a network has 5 computers, each cabled directly to exactly 3 of the others. Why
    must it be wrong?
  options:
    - The degrees would add up to more than V²
    - The degrees would add up to an odd number
    - A connected graph must have V − 1 edges
    - Some two vertices must differ in degree
  answer: B
  explanation: >-
    Each cable has two ends, so the degrees add up to twice the number of edges. Here they add up to 15,
    which would need seven and a half cables.
  hint: Try to work out how many cables there are.
  source: ai_generated
  source_type: practice_exam

- id: pairs-of-vertices
  node: graphs
  chapter: 4
  type: true_false
  belt: white
  question: >-
    True or false: an undirected graph with 6 vertices, no loops and no repeated edges can have 18 edges.
  answer: false
  explanation: There is at most one edge per pair, and 6 vertices make 6 × 5 / 2 = 15 pairs.
  hint: How many edges can one vertex have, and how often does that count each edge?
  source: ai_generated

- id: search-order
  node: breadth-first-search
  chapter: 4
  type: code_prediction
  belt: orange
  question: |-
    What does this print?
    ```python
    graph = {"a": "cb", "b": "d", "c": "ed", "d": "", "e": "a"}
    order = ["a"]
    for u in order:
        for v in graph[u]:
            if v not in order:
                order.append(v)
    print("".join(order))
    ```
  answer: acbed
  explanation: >-
    The growing list acts as a queue. Vertex a adds c and b, then c adds e and d, and nothing else is
    new. That is breadth-first order.
  hint: A loop over a list also reaches the items appended while it runs.
  source: ai_generated
  source_type: practice_exam

- id: cycle-test
  node: depth-first-search
  chapter: 4
  type: subjective
  belt: brown
  form: find_error
  question: >-
    A student reports a cycle in a directed graph whenever depth-first search meets a vertex that it has
    seen before. Give a graph on which this is wrong, and repair the test.
  answer: >-
    With edges a→b, a→c and c→b, the search meets b twice, yet there is no cycle. Keep three states (unseen,
    in progress, finished) and report a cycle only for an edge to a vertex still in progress, a back edge.
  keywords:
    - in progress
    - finished
  explanation: >-
    Vertices in progress form the path to the current one, so an edge to one of them closes a loop. A
    finished vertex has merely been reached by a second route.
  hint: Does arriving somewhere twice always mean that you went round in a circle?
  source: ai_generated
  source_type: practice_exam

- id: route-figure
  node: dijkstra
  chapter: 4
  type: diagram
  belt: green
  question: >-
    Run Dijkstra's algorithm from S on the undirected graph in the figure. List the vertices in the order
    they are settled, each with its distance, and give the shortest path to T.
  answer: S 0, B 2, A 5, C 7, T 10. The path is S, B, A, C, T.
  diagram_type: shortest_paths
  render_hint: >-
    Read the weights from the figure. Settle the nearest unsettled vertex, relax its edges, and write
    one row of distances per step.
  requires_assets: true
  assets:
    - path: assets/weighted-graph.svg
      role: figure
      type: diagram
      caption: An undirected, weighted graph with five vertices
  explanation: >-
    Settling B lowers A from 6 to 5 and gives C 9. Settling A lowers C to 7 and gives T 12. Settling C
    lowers T to 10. The cheapest path need not have the fewest edges.
  hint: Keep a table of the best distances so far, and revise it after each vertex.
  source: ai_generated
  source_type: practice_exam
