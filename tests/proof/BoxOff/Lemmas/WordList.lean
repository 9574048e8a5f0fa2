import BoxOff.Lemmas.Words

/-! The word list has enough words, all different and of logarithmic length. -/
namespace BoxOff
open List

variable {k : Nat}

private theorem mem_strings {n w} :
    w ∈ strings k n ↔ w.length = n ∧ (∀ c ∈ w, c < k) ∧ (k = 2 ∨ NoEqualNeighbors w) := by
  induction n generalizing w with
  | zero => cases w <;> simp [strings, NoEqualNeighbors]
  | succ n ih =>
    cases w with
    | nil => simp [strings]
    | cons c w =>
      have : c :: w ∈ strings k (n + 1) ↔
          c < k ∧ w ∈ strings k n ∧ (k = 2 ∨ w.head? ≠ some c) := by
        simp only [strings, mem_flatMap, mem_map, mem_filter, mem_range, cons.injEq]
        grind
      simp only [this, ih, NoEqualNeighbors, forall_mem_cons, length_cons]
      grind

private theorem nodup_strings (k n) : (strings k n).Nodup := by
  induction n with
  | zero => simp [strings]
  | succ n ih =>
    refine pairwise_flatMap.2 ⟨fun c _ => pairwise_map.2 ((Pairwise.filter _ ih).imp (by simp)),
      nodup_range.imp ?_⟩
    simp only [mem_map]
    rintro c d differ _ ⟨_, _, rfl⟩ _ ⟨_, _, rfl⟩
    simp [differ]

/-! With each block that is added the words double: they are `R`, then blocks, then `B`. -/

private def blocks (k : Nat) : List (List Nat) :=
  if k = 2 then [[0, 0, 1, 1], [0, 1, 0, 1]] else [[2, 0, 2, 0, 1, 2, 1], [2, 0, 1, 2, 0, 2, 1]]

private def ending (k : Nat) : List Nat := if k = 2 then [1] else [2, 1]

private def tails (k : Nat) : Nat → List (List Nat)
  | 0 => [ending k]
  | n + 1 => (blocks k).flatMap fun b => (tails k n).map (b ++ ·)

private theorem length_tails (k n) : (tails k n).length = 2 ^ n := by
  induction n with
  | zero => rfl
  | succ n ih => unfold tails blocks; split <;> simp [ih] <;> omega

private theorem nodup_tails (k n) : (tails k n).Nodup := by
  induction n with
  | zero => simp [tails]
  | succ n ih =>
    refine pairwise_flatMap.2 ⟨fun b _ => pairwise_map.2 (ih.imp (by simp)), ?_⟩
    unfold blocks
    split <;> simp

/-- From this height, the string stays above 0 until its last letter brings it there. -/
private def Descends (height : Int) : List Nat → Prop
  | [] => height = 0
  | c :: w => 0 < height ∧ Descends (height + sign c) w

private theorem Descends.weights {height w} (h : Descends height w) :
    height + (w.map sign).sum = 0 ∧ ∀ n < w.length, 0 < height + ((w.take n).map sign).sum := by
  induction w generalizing height with
  | nil => simpa [Descends] using h
  | cons c w ih =>
    have ⟨total, above⟩ := ih h.2
    refine ⟨by simpa [Int.add_assoc] using total, fun n hn => ?_⟩
    cases n with
    | zero => simpa using h.1
    | succ n => simpa [Int.add_assoc] using above n (by simpa using hn)

private theorem mem_tails (two : 2 ≤ k) {n w} (h : w ∈ tails k n) :
    Descends 1 w ∧ w.length ≤ 7 * n + 2 ∧ (∀ c ∈ w, c < k) ∧
      (k = 2 ∨ w.head? = some 2 ∧ NoEqualNeighbors w) := by
  induction n generalizing w with
  | zero =>
    obtain rfl := mem_singleton.1 h
    unfold ending
    split <;> simp [Descends, sign, NoEqualNeighbors] <;> omega
  | succ n ih =>
    simp only [tails, mem_flatMap, mem_map] at h
    obtain ⟨b, hb, w, hw, rfl⟩ := h
    have ⟨descends, short, colors, differs⟩ := ih hw
    clear ih
    unfold blocks at hb
    split at hb <;> simp only [mem_cons, not_mem_nil, or_false] at hb <;>
      rcases hb with rfl | rfl <;> simp_all [Descends, sign, NoEqualNeighbors] <;> omega

private def wordsBelow (k n : Nat) : List (List Nat) :=
  (range n).flatMap fun length => (strings k length).filter (IsWord sign ·)

private theorem mem_wordsBelow {n w} : w ∈ wordsBelow k n ↔
    w.length < n ∧ (∀ c ∈ w, c < k) ∧ (k = 2 ∨ NoEqualNeighbors w) ∧ IsWord sign w := by
  simp only [wordsBelow, mem_flatMap, mem_filter, mem_strings, decide_eq_true_eq]
  exact ⟨fun ⟨_, hn, ⟨e, c, d⟩, w⟩ => ⟨e ▸ mem_range.1 hn, c, d, w⟩,
    fun ⟨hn, c, d, w⟩ => ⟨_, mem_range.2 hn, ⟨rfl, c, d⟩, w⟩⟩

private theorem nodup_wordsBelow (k n) : (wordsBelow k n).Nodup :=
  pairwise_flatMap.2 ⟨fun _ _ => Pairwise.filter _ (nodup_strings ..), nodup_range.imp
    fun differ _ hu _ hv same => differ <| (mem_strings.1 (mem_filter.1 hu).1).1.symm.trans
      (same ▸ (mem_strings.1 (mem_filter.1 hv).1).1)⟩

private theorem many_words (two : 2 ≤ k) (n) : 2 ^ n ≤ (wordsBelow k (7 * n + 4)).length := by
  rw [← length_tails k, ← length_map (0 :: ·)]
  refine Nodup.length_le_of_subset (pairwise_map.2 ((nodup_tails k n).imp (by simp))) ?_
  intro _ h
  obtain ⟨w, hw, rfl⟩ := mem_map.1 h
  have ⟨descends, short, colors, differs⟩ := mem_tails two hw
  have ⟨total, above⟩ := descends.weights
  refine mem_wordsBelow.2 ⟨by simp; omega, forall_mem_cons.2 ⟨by omega, colors⟩,
    differs.imp_right fun h => ⟨by simp [h.1], h.2⟩, by simp, total, fun n hn positive => ?_⟩
  cases n with
  | zero => omega
  | succ n => exact above n (by simpa using hn)

/-- The search stops early only when it has enough. -/
private theorem search (k count n) : ∃ m ≤ n, (m = n ∨ count ≤ (wordsBelow k m).length) ∧
    (range n).foldl (init := []) (fun found length =>
      if count ≤ found.length then found else found ++ (strings k length).filter (IsWord sign ·)) =
    wordsBelow k m := by
  induction n with
  | zero => exact ⟨0, Nat.le_refl _, .inl rfl, rfl⟩
  | succ n ih =>
    have ⟨m, le, stop, found⟩ := ih
    rw [range_succ, foldl_append, found, foldl_cons, foldl_nil]
    split
    · exact ⟨m, by omega, .inr ‹_›, rfl⟩
    · obtain rfl := stop.resolve_right ‹_›
      exact ⟨m + 1, Nat.le_refl _, .inl rfl, by simp [wordsBelow, range_succ]⟩

theorem wordList_spec (two : 2 ≤ k) (count) :
    count ≤ (wordList k count).length ∧ (wordList k count).Nodup ∧
    ∃ weight, ∀ w ∈ wordList k count, w.length ≤ 7 * count.log2 + 10 ∧ (∀ c ∈ w, c < k) ∧
      (k = 2 ∨ NoEqualNeighbors w) ∧ IsWord weight w := by
  unfold wordList
  split
  · refine ⟨by simp; omega, pairwise_map.2 (nodup_range.imp (by simp)), fun _ => 0, ?_⟩
    simp +contextual [NoEqualNeighbors, IsWord]
  · have ⟨m, le, stop, found⟩ := search k count (7 * count.log2 + 11)
    rw [found]
    refine ⟨stop.elim ?_ id, nodup_wordsBelow .., sign,
      fun w h => (mem_wordsBelow.1 h).imp_left (by omega)⟩
    rintro rfl
    exact Nat.le_trans (Nat.le_of_lt Nat.lt_log2_self) (many_words two (count.log2 + 1))

/-- What the proof needs of the words of the symbols in `names`. -/
structure Code (k : Nat) (names : List Symbol) (word : Symbol → List Nat) : Prop where
  distinct : ∀ s ∈ names, ∀ t ∈ names, word s = word t → s = t
  short : ∀ s ∈ names, (word s).length ≤ 7 * names.length.log2 + 10
  colors : ∀ s ∈ names, ∀ c ∈ word s, c < k
  differs : ∀ s ∈ names, k = 2 ∨ NoEqualNeighbors (word s)
  words : ∃ weight, ∀ s ∈ names, IsWord weight (word s)

theorem wordList_code (two : 2 ≤ k) (names : List Symbol) :
    Code k names fun s => (wordList k names.length).getD (names.idxOf s) [] := by
  have ⟨enough, distinct, weight, good⟩ := wordList_spec two names.length
  generalize wordList k names.length = words at *
  have index : ∀ s ∈ names, names.idxOf s < words.length :=
    fun s h => Nat.lt_of_lt_of_le (idxOf_lt_length_of_mem h) enough
  have good := fun s (h : s ∈ names) => good (words.getD (names.idxOf s) []) (by simp [index s h])
  refine ⟨fun s hs t ht same => ?_, (good · · |>.1), (good · · |>.2.1), (good · · |>.2.2.1),
    weight, (good · · |>.2.2.2)⟩
  have same : words[names.idxOf s]'(index s hs) = words[names.idxOf t]'(index t ht) := by
    simpa [index s hs, index t ht] using same
  have : names.idxOf s = names.idxOf t := by
    rw [← distinct.idxOf_getElem _ (index s hs), same, distinct.idxOf_getElem]
  rw [← getElem_idxOf (idxOf_lt_length_of_mem hs), ← getElem_idxOf (idxOf_lt_length_of_mem ht)]
  simp only [this]

/-- One word ends as another begins only if both are that one letter. -/
private theorem joint {weight : Nat → Int} {u v c} (hu : IsWord weight u) (hv : IsWord weight v)
    (last : u.getLast? = some c) (first : v.head? = some c) : u = v := by
  obtain ⟨u, rfl⟩ := getLast?_eq_some_iff.1 last
  obtain ⟨v, rfl⟩ := head?_eq_some_iff.1 first
  have total := hu.2.1
  have hu := prefix_weight hu
  have hv := prefix_weight (u := [c]) hv
  simp at total hu hv
  obtain ⟨-, rfl⟩ := hu.resolve_left (by omega)
  obtain ⟨-, rfl⟩ := hv.resolve_left (by simp at total; omega)
  rfl

theorem Code.queue_differs {names word} (code : Code k names word) (many : k ≠ 2) {l}
    (named : l ⊆ names) (differ : NoEqualNeighbors l) : NoEqualNeighbors (l.flatMap word) := by
  have ⟨weight, words⟩ := code.words
  induction l with
  | nil => trivial
  | cons s l ih =>
    have ⟨hs, named⟩ := cons_subset.1 named
    refine noEqualNeighbors_append ((code.differs s hs).resolve_left many) (ih named differ.2) ?_
    intro c last first
    cases l with
    | nil => cases first
    | cons t l =>
      have ht := named mem_cons_self
      have first : (word t).head? = some c := by simpa [(words t ht).1] using first
      exact differ.1 (congrArg some
        (code.distinct s hs t ht (joint (words s hs) (words t ht) last first)).symm)

end BoxOff
