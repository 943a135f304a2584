// What existing programs call in `xiom.collections`, with the types that they expect.
use xiom.collections;

fn has_linked_list_items_field(a: LinkedList[Int]) { let _: Vec[Int] = a.items; }
fn has_linked_list_push_front(a: LinkedList[Int], b: Int) { a.push_front(b); }
fn has_linked_list_push_back(a: LinkedList[Int], b: Int) { a.push_back(b); }
fn has_linked_list_pop_front(a: LinkedList[Int]) { let _: Option[Int] = a.pop_front(); }
fn has_linked_list_pop_back(a: LinkedList[Int]) { let _: Option[Int] = a.pop_back(); }
fn has_linked_list_len(a: LinkedList[Int]) { let _: Int = a.len(); }
fn has_linked_list_is_empty(a: LinkedList[Int]) { let _: Bool = a.is_empty(); }
fn has_queue_enqueue(a: Queue[Int], b: Int) { a.enqueue(b); }
fn has_queue_dequeue(a: Queue[Int]) { let _: Option[Int] = a.dequeue(); }
fn has_queue_peek(a: Queue[Int]) { let _: Option[Int] = a.peek(); }
fn has_queue_len(a: Queue[Int]) { let _: Int = a.len(); }
fn has_queue_is_empty(a: Queue[Int]) { let _: Bool = a.is_empty(); }
fn has_stack_items_field(a: Stack[Int]) { let _: Vec[Int] = a.items; }
fn has_stack_push(a: Stack[Int], b: Int) { a.push(b); }
fn has_stack_pop(a: Stack[Int]) { let _: Option[Int] = a.pop(); }
fn has_stack_peek(a: Stack[Int]) { let _: Option[Int] = a.peek(); }
fn has_stack_len(a: Stack[Int]) { let _: Int = a.len(); }
fn has_stack_is_empty(a: Stack[Int]) { let _: Bool = a.is_empty(); }
fn has_vec_deque_with_capacity(a: Int) { let _: VecDeque[Int] = VecDeque[Int].with_capacity(a); }
fn has_vec_deque_push_front(a: VecDeque[Int], b: Int) { a.push_front(b); }
fn has_vec_deque_push_back(a: VecDeque[Int], b: Int) { a.push_back(b); }
fn has_vec_deque_pop_front(a: VecDeque[Int]) { let _: Option[Int] = a.pop_front(); }
fn has_vec_deque_pop_back(a: VecDeque[Int]) { let _: Option[Int] = a.pop_back(); }
fn has_vec_deque_front(a: VecDeque[Int]) { let _: Option[Int] = a.front(); }
fn has_vec_deque_back(a: VecDeque[Int]) { let _: Option[Int] = a.back(); }
fn has_vec_deque_len(a: VecDeque[Int]) { let _: Int = a.len(); }
fn has_btree_map_keys_field(a: BTreeMap[Int, Str]) { let _: Vec[Int] = a.keys; }
fn has_btree_map_values_field(a: BTreeMap[Int, Str]) { let _: Vec[Str] = a.values; }
fn has_btree_map_insert(a: BTreeMap[Int, Str], b: Int, c: Str) { let _: Option[Str] = a.insert(b, c); }
fn has_btree_map_get(a: BTreeMap[Int, Str], b: &Int) { let _: Option[Str] = a.get(b); }
fn has_btree_map_remove(a: BTreeMap[Int, Str], b: &Int) { let _: Option[Str] = a.remove(b); }
fn has_btree_map_contains_key(a: BTreeMap[Int, Str], b: &Int) { let _: Bool = a.contains_key(b); }
fn has_btree_map_first_entry(a: BTreeMap[Int, Str]) { let _: Option[(Int, Str)] = a.first_entry(); }
fn has_btree_map_last_entry(a: BTreeMap[Int, Str]) { let _: Option[(Int, Str)] = a.last_entry(); }
fn has_btree_map_len(a: BTreeMap[Int, Str]) { let _: Int = a.len(); }
fn has_btree_set_items_field(a: BTreeSet[Int]) { let _: Vec[Int] = a.items; }
fn has_btree_set_insert(a: BTreeSet[Int], b: Int) { let _: Bool = a.insert(b); }
fn has_btree_set_remove(a: BTreeSet[Int], b: &Int) { let _: Bool = a.remove(b); }
fn has_btree_set_contains(a: BTreeSet[Int], b: &Int) { let _: Bool = a.contains(b); }
fn has_btree_set_first(a: BTreeSet[Int]) { let _: Option[Int] = a.first(); }
fn has_btree_set_last(a: BTreeSet[Int]) { let _: Option[Int] = a.last(); }
fn has_btree_set_len(a: BTreeSet[Int]) { let _: Int = a.len(); }
fn has_hash_map_insert(a: HashMap[Int, Str], b: Int, c: Str) { a.insert(b, c); }
fn has_hash_map_get(a: HashMap[Int, Str], b: &Int) { let _: Option[Str] = a.get(b); }
fn has_hash_map_remove(a: HashMap[Int, Str], b: &Int) { let _: Option[Str] = a.remove(b); }
fn has_hash_map_contains(a: HashMap[Int, Str], b: &Int) { let _: Bool = a.contains(b); }
fn has_hash_map_count(a: HashMap[Int, Str]) { let _: Int = a.count(); }
fn has_hash_map_clear(a: HashMap[Int, Str]) { a.clear(); }
fn has_vec_reverse(a: &mut Vec[Int]) { collections.vec_reverse(a); }
fn has_vec_sort_asc(a: &mut Vec[Int]) { collections.vec_sort_asc(a); }
fn has_vec_sort_desc(a: &mut Vec[Int]) { collections.vec_sort_desc(a); }
fn has_vec_dedup(a: &mut Vec[Int]) { collections.vec_dedup(a); }
fn has_vec_sort_by(a: &mut Vec[Int], b: fn(&Int, &Int) -> Int) { collections.vec_sort_by(a, b); }
fn has_vec_fill(a: &mut Vec[Int], b: Int) { collections.vec_fill(a, b); }
fn has_vec_remove_all(a: &mut Vec[Int], b: Int) { collections.vec_remove_all(a, b); }
fn has_vec_rotate_left(a: &mut Vec[Int], b: Int) { collections.vec_rotate_left(a, b); }
fn has_vec_swap_elems(a: &mut Vec[Int], b: Int, c: Int) { collections.vec_swap_elems(a, b, c); }
fn has_vec_retain(a: &mut Vec[Int], b: fn(&Int) -> Bool) { let _: Int = collections.vec_retain(a, b); }
fn has_vec_contains(a: &Vec[Int], b: Int) { let _: Bool = collections.vec_contains(a, b); }
fn has_vec_find_all(a: &Vec[Int], b: Int) { let _: Vec[Int] = collections.vec_find_all(a, b); }
fn has_vec_get_or(a: &Vec[Int], b: Int, c: Int) { let _: Int = collections.vec_get_or(a, b, c); }
fn has_vec_min(a: &Vec[Int]) { let _: Option[Int] = collections.vec_min(a); }
fn has_vec_max(a: &Vec[Int]) { let _: Option[Int] = collections.vec_max(a); }
fn has_vec_is_sorted(a: &Vec[Int]) { let _: Bool = collections.vec_is_sorted(a); }
fn has_vec_is_empty(a: &Vec[Int]) { let _: Bool = collections.vec_is_empty(a); }
fn has_vec_str_join(a: &Vec[Str], b: Str) { let _: Str = collections.vec_str_join(a, b); }
fn has_vec_any(a: &Vec[Int], b: fn(&Int) -> Bool) { let _: Bool = collections.vec_any(a, b); }
fn has_vec_all(a: &Vec[Int], b: fn(&Int) -> Bool) { let _: Bool = collections.vec_all(a, b); }
fn has_vec_count_if(a: &Vec[Int], b: fn(&Int) -> Bool) { let _: Int = collections.vec_count_if(a, b); }
fn has_vec_sum(a: &Vec[Int]) { let _: Int = collections.vec_sum(a); }
fn has_vec_product(a: &Vec[Int]) { let _: Int = collections.vec_product(a); }
fn has_vec_avg(a: &Vec[Int]) { let _: Int = collections.vec_avg(a); }
fn has_vec_dot(a: &Vec[Int], b: &Vec[Int]) { let _: Option[Int] = collections.vec_dot(a, b); }
fn has_vec_zip_int(a: &Vec[Int], b: &Vec[Int]) { let _: Vec[Int] = collections.vec_zip_int(a, b); }
fn has_vec_cumsum(a: &Vec[Int]) { let _: Vec[Int] = collections.vec_cumsum(a); }
fn has_vec_frequency_keys(a: &Vec[Int]) { let _: Vec[Int] = collections.vec_frequency_keys(a); }
fn has_vec_frequency_counts(a: &Vec[Int]) { let _: Vec[Int] = collections.vec_frequency_counts(a); }
fn has_vec_unzip_evens(a: &Vec[Int]) { let _: Vec[Int] = collections.vec_unzip_evens(a); }
fn has_vec_unzip_odds(a: &Vec[Int]) { let _: Vec[Int] = collections.vec_unzip_odds(a); }
fn has_vec_window_max(a: &Vec[Int], b: Int) { let _: Vec[Int] = collections.vec_window_max(a, b); }
fn has_vec_window_min(a: &Vec[Int], b: Int) { let _: Vec[Int] = collections.vec_window_min(a, b); }
fn has_vec_left(a: &Vec[Int], b: Int) { let _: Vec[Int] = collections.vec_left(a, b); }
fn has_vec_right(a: &Vec[Int], b: Int) { let _: Vec[Int] = collections.vec_right(a, b); }
fn has_vec_median(a: &mut Vec[Int]) { let _: Option[Int] = collections.vec_median(a); }
fn has_vec_percentile(a: &mut Vec[Int], b: Int) { let _: Option[Int] = collections.vec_percentile(a, b); }
fn has_map_len(a: Map[Int, Str]) { let _: Int = collections.map_len(a); }
fn has_map_contains_key(a: &Map[Int, Str], b: &Int) { let _: Bool = collections.map_contains_key(a, b); }
fn has_map_get_or(a: &Map[Int, Str], b: &Int, c: Str) { let _: Str = collections.map_get_or(a, b, c); }
fn has_map_remove_key(a: &mut Map[Int, Str], b: &Int) { let _: Option[Str] = collections.map_remove_key(a, b); }
fn has_map_insert_if_absent(a: &mut Map[Int, Str], b: Int, c: Str) { let _: Bool = collections.map_insert_if_absent(a, b, c); }
fn has_map_clear(a: &mut Map[Int, Str]) { collections.map_clear(a); }
fn has_map_merge(a: &Map[Int, Str], b: &Map[Int, Str]) { let _: Map[Int, Str] = collections.map_merge(a, b); }
fn has_set_insert(a: &mut Set[Int], b: Int) { collections.set_insert(a, b); }
fn has_set_remove(a: &mut Set[Int], b: &Int) { collections.set_remove(a, b); }
fn has_set_contains(a: &Set[Int], b: &Int) { let _: Bool = collections.set_contains(a, b); }
fn has_set_union(a: &Set[Int], b: &Set[Int]) { let _: Set[Int] = collections.set_union(a, b); }
fn has_set_intersection(a: &Set[Int], b: &Set[Int]) { let _: Set[Int] = collections.set_intersection(a, b); }
fn has_set_difference(a: &Set[Int], b: &Set[Int]) { let _: Set[Int] = collections.set_difference(a, b); }
fn has_set_is_subset(a: &Set[Int], b: &Set[Int]) { let _: Bool = collections.set_is_subset(a, b); }
fn has_set_len(a: &Set[Int]) { let _: Int = collections.set_len(a); }
fn has_set_is_empty(a: &Set[Int]) { let _: Bool = collections.set_is_empty(a); }
fn has_set_to_vec(a: &Set[Int]) { let _: Vec[Int] = collections.set_to_vec(a); }
fn has_set_from_vec(a: &Vec[Int]) { let _: Set[Int] = collections.set_from_vec(a); }
