import BoxOff.Construction.Covered
import BoxOff.Lemmas.Rules

/-! The fill lemma: one more color covers any board without changing its answer. -/
namespace BoxOff
open List

variable {board : List Stone} {color width height : Nat}

private theorem lt_extent (coordinate) {s} (h : s ∈ board) :
    coordinate s < extent coordinate board := by
  induction h <;> simp only [extent, foldr_cons] at * <;> omega

private theorem extent_le {coordinate n} (h : ∀ s ∈ board, coordinate s ≤ n) :
    extent coordinate board ≤ n + 1 := by
  induction board with
  | nil => simp [extent]
  | cons s board ih =>
    exact Nat.max_le.2 ⟨Nat.succ_le_succ (h s mem_cons_self), ih fun s hs => h s (.tail _ hs)⟩

private theorem mem_filling {s} : s ∈ filling color width height board ↔
    s.color = color ∧ s.x < width ∧ s.y < height ∧ ∀ t ∈ board, t.y = s.y → t.x ≠ s.x := by
  cases s
  simp only [filling, mem_flatMap, mem_map, mem_filter, mem_range, decide_eq_true_eq,
    Stone.mk.injEq]
  grind

private abbrev cells (board : List Stone) := board.map fun s => (s.x, s.y)

private theorem nodup_filling : (cells (filling color width height board)).Nodup := by
  refine pairwise_map.2 (pairwise_flatMap.2 ⟨fun y _ =>
    pairwise_map.2 ((Pairwise.filter _ nodup_range).imp (by simp)), nodup_range.imp ?_⟩)
  simp only [mem_map]
  rintro y y' differ _ ⟨_, _, rfl⟩ _ ⟨_, _, rfl⟩
  simp [differ]

private theorem mem_stretched {s} (h : s ∈ board.map stretch) :
    s.y % 2 = 0 ∧ s.x < extent (·.x) board ∧ s.y < 2 * extent (·.y) board := by
  obtain ⟨s, hs, rfl⟩ := mem_map.1 h
  have := lt_extent (·.x) hs
  have := lt_extent (·.y) hs
  simp only [stretch]
  omega

theorem fill_wellFormed (h : WellFormed color board) :
    WellFormed (color + 1) (fill color board) := by
  refine ⟨pairwise_map.2 (pairwise_append.2 ⟨pairwise_map.1 nodup_filling, ?_, ?_⟩),
    forall_mem_append.2 ⟨fun s hs => ?_, forall_mem_map.2 fun s hs => Nat.lt_succ_of_lt (h.2 s hs)⟩⟩
  · exact pairwise_map.2 ((pairwise_map.1 h.1).imp (by simp [stretch]; omega))
  · intro s hs t ht
    have := (mem_filling.1 hs).2.2.2 t ht
    simp only [ne_eq, Prod.mk.injEq]
    omega
  · exact Nat.lt_succ_of_le (Nat.le_of_eq (mem_filling.1 hs).1)

theorem fill_cells (x y) : (∃ s ∈ fill color board, s.x = x ∧ s.y = y) ↔
    x < extent (·.x) board + 1 ∧ y < 2 * extent (·.y) board := by
  constructor
  · rintro ⟨s, hs, rfl, rfl⟩
    rcases mem_append.1 hs with hs | hs
    · exact ⟨(mem_filling.1 hs).2.1, (mem_filling.1 hs).2.2.1⟩
    · have := mem_stretched hs; omega
  · intro ⟨hx, hy⟩
    by_cases taken : ∃ s ∈ board.map stretch, s.x = x ∧ s.y = y
    · exact taken.imp fun s => And.imp_left (mem_append_right _)
    · exact ⟨⟨x, y, color⟩, mem_append_left _
        (mem_filling.2 ⟨rfl, hx, hy, fun t ht hy hx => taken ⟨t, ht, hx, hy⟩⟩), rfl, rfl⟩

theorem fill_bound {n} (h : ∀ s ∈ board, s.x + s.y ≤ n) :
    ∀ s ∈ fill color board, s.x + s.y ≤ 3 * n + 2 := by
  intro s hs
  have := (fill_cells s.x s.y).1 ⟨s, hs, rfl, rfl⟩
  have := extent_le (coordinate := (·.x)) fun s hs => Nat.le_of_add_right_le (h s hs)
  have := extent_le (coordinate := (·.y)) fun s hs => Nat.le_of_add_left_le (h s hs)
  omega

/-- The filled board has as many stones as its rectangle has cells, which is an even number. -/
private theorem fill_even (h : WellFormed color board) : (fill color board).length % 2 = 0 := by
  have same : cells (fill color board) ~
      cells (filling color (extent (·.x) board + 1) (2 * extent (·.y) board) []) := by
    refine (perm_ext_iff_of_nodup (fill_wellFormed h).1 nodup_filling).2 fun (x, y) => ?_
    simp only [mem_map, Prod.mk.injEq, fill_cells, mem_filling]
    exact ⟨fun ⟨hx, hy⟩ => ⟨⟨x, y, color⟩, ⟨rfl, hx, hy, nofun⟩, rfl, rfl⟩, fun ⟨s, _⟩ => by omega⟩
  have := same.length_eq
  simp [filling, map_const', Nat.mul_assoc] at this
  omega

private def distance (a b : Nat) : Nat := (a - b) + (b - a)

private theorem nearer {a b s : Nat} (low : min a b ≤ s) (high : s ≤ max a b) :
    s = b ∨ distance a s < distance a b := by
  simp only [distance]
  omega

/-- Among stones of one color, the box of `a` and `b` holds a partner for `a`. -/
private theorem nearest {new : List Stone} (same : ∀ s ∈ new, s.color = color) {a b} (hb : b ∈ new)
    (ha : a ∈ new) (apart : b ≠ a) :
    ∃ c ∈ new, c ≠ a ∧ InBox a b c ∧ ∀ s ∈ new, InBox a c s → s = a ∨ s = c := by
  by_cases empty : ∀ s ∈ new, InBox a b s → s = a ∨ s = b
  · exact ⟨b, hb, apart, by simp only [InBox]; omega, empty⟩
  simp only [Classical.not_forall, not_or] at empty
  have ⟨s, hs, inside, sa, sb⟩ := empty
  have : s.x ≠ b.x ∨ s.y ≠ b.y := by
    have := (same s hs).trans (same b hb).symm
    rw [Stone.eq_iff] at sb
    omega
  have ⟨c, hc, ca, box, empty⟩ := nearest same hs ha sa
  exact ⟨c, hc, ca, inside.trans box, empty⟩
termination_by distance a.x b.x + distance a.y b.y
decreasing_by
  rcases nearer inside.1 inside.2.1 with hx | hx <;>
    rcases nearer inside.2.2.1 inside.2.2.2 with hy | hy <;> grind only

/-- The stone that a new stone left of the last column can always count on: the one below it in an
even row, and the last of its row in an odd one. -/
private def reserve (width : Nat) (s : Stone) : Stone :=
  if s.y % 2 = 0 then ⟨s.x, s.y + 1, s.color⟩ else ⟨width, s.y, s.color⟩

/-- What stays true while the new stones go first. -/
private structure Clearable (color width : Nat) (old new : List Stone) : Prop where
  distinct : new.Nodup
  same : ∀ s ∈ new, s.color = color
  old_cells : ∀ t ∈ old, t.y % 2 = 0 ∧ t.x < width
  apart : ∀ s ∈ new, ∀ t ∈ old, t.y = s.y → t.x ≠ s.x
  reserved : ∀ s ∈ new, s.x < width → reserve width s ∈ new

/-- The three steps of the manual give a legal move that takes nobody's reserve away. -/
private theorem Clearable.step {old new} (h : Clearable color width old new)
    (two : 2 ≤ new.length) : ∃ a ∈ new, ∃ b ∈ new, b ≠ a ∧ (∀ t ∈ old, ¬ InBox a b t) ∧
      (∀ s ∈ new, InBox a b s → s = a ∨ s = b) ∧
      ∀ s ∈ new, s.x < width → s ≠ a → reserve width s ≠ a ∧ reserve width s ≠ b := by
  by_cases even : ∃ a ∈ new, a.x < width ∧ a.y % 2 = 0
  · have ⟨a, ha, left, even⟩ := even
    have below := h.reserved a ha left
    rw [reserve, if_pos even] at below
    have := h.same a ha
    refine ⟨a, ha, _, below, by simp [Stone.eq_iff], fun t ht => ?_, fun s hs => ?_, fun s hs => ?_⟩
    · have := h.old_cells t ht
      have := h.apart a ha t ht
      simp only [InBox]; omega
    · have := h.same s hs
      simp only [InBox, Stone.eq_iff]; omega
    · unfold reserve
      split <;> simp only [ne_eq, Stone.eq_iff] <;> omega
  have odd : ∀ s ∈ new, s.x < width → s.y % 2 = 1 ∧ reserve width s = ⟨width, s.y, s.color⟩ :=
    fun s hs left => have : ¬ s.y % 2 = 0 := fun h => even ⟨s, hs, left, h⟩; ⟨by omega, if_neg this⟩
  by_cases left : ∃ a ∈ new, a.x < width
  · have ⟨a, ha, left⟩ := left
    have ⟨row, last⟩ := odd a ha left
    by_cases pair : ∃ b ∈ new, b ≠ a ∧ b.x < width ∧ b.y = a.y
    · have ⟨b, hb, apart, _, _⟩ := pair
      have ⟨c, hc, apart, box, empty⟩ := nearest h.same hb ha apart
      have ⟨_, _⟩ : c.x < width ∧ c.y = a.y := by simp only [InBox] at box; omega
      refine ⟨a, ha, c, hc, apart, fun t ht => ?_, empty, fun s hs left _ => ?_⟩
      · have := h.old_cells t ht
        simp only [InBox]; omega
      · simp only [(odd s hs left).2, ne_eq, Stone.eq_iff]; omega
    have alone : ∀ s ∈ new, s.x < width → s.y = a.y → s.x = a.x := fun s hs left row =>
      Decidable.byContradiction fun h => pair ⟨s, hs, fun e => h (e ▸ rfl), left, row⟩
    have := h.same a ha
    refine ⟨a, ha, _, last ▸ h.reserved a ha left, by simp only [ne_eq, Stone.eq_iff]; omega,
      fun t ht => ?_, fun s hs => ?_, fun s hs left => ?_⟩
    · have := h.old_cells t ht
      simp only [InBox]; omega
    · have := h.same s hs
      have := alone s hs
      simp only [InBox, Stone.eq_iff]; omega
    · have := alone s hs
      simp only [(odd s hs left).2, ne_eq, Stone.eq_iff]; omega
  have last : ∀ s ∈ new, width ≤ s.x := fun s hs => Nat.not_lt.1 fun h => left ⟨s, hs, h⟩
  have ⟨a, ha, b, hb, apart⟩ : ∃ a ∈ new, ∃ b ∈ new, b ≠ a := match new, h.distinct with
    | a :: b :: _, .cons h _ => ⟨a, by simp, b, by simp, (h b mem_cons_self).symm⟩
  have ⟨c, hc, apart, _, empty⟩ := nearest h.same hb ha apart
  refine ⟨a, ha, c, hc, apart, fun t ht => ?_, empty, fun s hs h => (left ⟨s, hs, h⟩).elim⟩
  have := h.old_cells t ht
  have := last a ha
  have := last c hc
  simp only [InBox]; omega

private theorem Clearable.solvable {old new n} (h : Clearable color width old new)
    (even : new.length = 2 * n) (solvable : Solvable old) : Solvable (new ++ old) := by
  induction n generalizing new with
  | zero => simpa [length_eq_zero_iff.1 even]
  | succ n ih =>
    have ⟨a, ha, b, hb, apart, clear, empty, spared⟩ := h.step (by omega)
    have split := (perm_cons_erase ha).trans
      ((perm_cons_erase ((mem_erase_of_ne apart).2 hb)).cons a)
    have left : ∀ {s}, s ∈ (new.erase a).erase b ↔ s ≠ b ∧ s ≠ a ∧ s ∈ new := by
      simp [(h.distinct.erase a).mem_erase_iff, h.distinct.mem_erase_iff]
    have kept : ∀ s ∈ (new.erase a).erase b, s ∈ new := fun s hs => (left.1 hs).2.2
    refine .move a b (split.append_right old) ((h.same a ha).trans (h.same b hb).symm)
      (forall_mem_append.2 ⟨fun s hs box => ?_, clear⟩) (ih ?_ ?_)
    · exact (empty s (kept s hs) box).elim (left.1 hs).2.1 (left.1 hs).1
    · refine ⟨(h.distinct.erase a).erase b, (h.same · <| kept _ ·),
        h.old_cells, (h.apart · <| kept _ ·), fun s hs hx => ?_⟩
      have ⟨na, nb⟩ := spared s (kept s hs) hx (left.1 hs).2.1
      exact left.2 ⟨nb, na, h.reserved s (kept s hs) hx⟩
    · have := split.length_eq
      simp only [length_cons] at this
      omega

theorem fill_lemma (h : WellFormed color board) : Solvable (fill color board) ↔ Solvable board := by
  constructor
  · intro solvable
    have old := solvable.without color
    rw [fill, filter_append, filter_eq_nil_iff.2 fun s hs => by simp [(mem_filling.1 hs).1],
      filter_eq_self.2 (forall_mem_map.2 fun s hs => by
        exact decide_eq_true (Nat.ne_of_lt (h.2 s hs))),
      nil_append] at old
    have := old.map (fun s => ⟨s.x, s.y / 2, s.color⟩) (fun _ => rfl) fun a ha b hb s hs => by
      have := (mem_stretched ha).1
      have := (mem_stretched hb).1
      have := (mem_stretched hs).1
      simp only [InBox]; omega
    simpa [Function.comp_def, stretch] using this
  · intro solvable
    have old := solvable.map stretch (fun _ => rfl) (by simp only [InBox, stretch]; omega)
    have even := fill_even h
    have := old.even
    rw [fill, length_append] at even
    refine Clearable.solvable (color := color) (width := extent (·.x) board) ?_
      (Nat.mul_div_cancel' (by omega)).symm old
    refine ⟨(pairwise_map.1 nodup_filling).imp (by rintro _ _ h rfl; exact h rfl),
      fun s hs => (mem_filling.1 hs).1,
      fun t ht => (mem_stretched ht).imp_right (·.1), fun s hs => (mem_filling.1 hs).2.2.2,
      fun s hs left => ?_⟩
    have ⟨same, _, _, _⟩ := mem_filling.1 hs
    unfold reserve
    split <;> refine mem_filling.2 ⟨same, ?_, ?_, fun t ht => have := mem_stretched ht; ?_⟩ <;>
      simp only <;> omega

end BoxOff
