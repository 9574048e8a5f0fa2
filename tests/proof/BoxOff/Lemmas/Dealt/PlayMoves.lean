import BoxOff.Lemmas.Dealt.Count

/-! The moves that clear a satisfiable formula's board. After the opening only the top tip is left,
and five kinds of move are enough. `Wins` lists them, and `Wins.solvable` shows that they are
legal. -/
namespace BoxOff.Dealt.Play
open List

/-- `Wins t spare c p q`: the player wins if the tip has color `c`, the top stock begins in column
`p` and the bottom stock in column `q`. A bottom red in a `spare` column may have been taken from
above already, so the player must win with it and without it. -/
inductive Wins (t : Table) (spare : Nat → Prop) : Nat → Nat → Nat → Prop
  | done {c} : Wins t spare c t.width t.width
  | fetchTop {c p q} : p < t.width → t.color p 0 = c →
      Wins t spare (1 - c) (p + 1) q → Wins t spare c p q
  | fetchBottom {c p q} : q < p → q < t.width → t.color q 1 = c →
      Wins t spare (1 - c) p (q + 1) → (c = 0 → spare q → Wins t spare c p (q + 1)) →
      Wins t spare c p q
  | pairTop {c p q} : p + 1 < t.width → t.color p 0 = 0 → t.color (p + 1) 0 = 0 →
      Wins t spare c (p + 2) q → Wins t spare c p q
  | pairBottom {c p q} : q + 1 < t.width → t.color q 1 = 0 → t.color (q + 1) 1 = 0 →
      ¬ spare (q + 1) → Wins t spare c p (q + 2) → (spare q → Wins t spare c p (q + 1)) →
      Wins t spare c p q
  | takeBelow {c p q} : q ≤ p → p < t.width → t.color p 0 = 0 → t.color p 1 = 0 → spare p →
      Wins t spare c (p + 1) q → Wins t spare c p q

attribute [local irreducible] Table.Z Table.h Table.start Table.width

variable {t : Table} {spare : Nat → Prop} {P Q : Nat → Nat → Prop}

open Classical in
/-- The stones of the board on some of its cells. -/
private noncomputable def stones (t : Table) (P : Nat → Nat → Prop) : List Stone :=
  (twoRows t.width t.color).filter fun s => P s.x s.y

private theorem mem_stones {s} :
    s ∈ stones t P ↔ (s.x < t.width ∧ s.y < 2 ∧ s.color = t.color s.x s.y) ∧ P s.x s.y := by
  simp [stones, mem_twoRows]

private theorem nodup_stones : (stones t P).Nodup := Pairwise.filter _ (twoRows_nodup ..)

/-- These stones can be cleared, unless their number is odd. -/
private def Clears (t : Table) (P : Nat → Nat → Prop) : Prop :=
  (stones t P).length % 2 = 0 → Solvable (stones t P)

private theorem Clears.congr (h : Clears t Q) (same : ∀ u v, P u v ↔ Q u v) : Clears t P := by
  rwa [show P = Q from funext fun u => funext fun v => propext (same u v)]

/-- The stone at `(x, y)` takes the one at `(x', y')`, and `Q` remains. -/
private theorem Clears.move (h : Clears t Q) (x y x' y' : Nat)
    (cells : (x < x' ∨ x = x' ∧ y ≠ y') ∧ x' < t.width ∧ y < 2 ∧ y' < 2)
    (same : t.color x y = t.color x' y')
    (before : ∀ u v, P u v ↔ Q u v ∨ u = x ∧ v = y ∨ u = x' ∧ v = y')
    (empty : ∀ u v, x ≤ u → u ≤ x' → v = y ∨ v = y' → ¬ Q u v) : Clears t P := by
  have perm : stones t P ~ ⟨x, y, t.color x y⟩ :: ⟨x', y', t.color x' y'⟩ :: stones t Q := by
    have := empty x y (by omega) (by omega) (.inl rfl)
    have := empty x' y' (by omega) (by omega) (.inr rfl)
    refine (perm_ext_iff_of_nodup nodup_stones ?_).2 fun ⟨u, v, c⟩ => ?_
    · simp only [nodup_cons, mem_cons, mem_stones, nodup_stones, Stone.mk.injEq]
      grind
    · simp only [mem_cons, mem_stones, before, Stone.mk.injEq]
      clear before empty
      grind
  refine fun even => .move _ _ perm same (fun s hs box => ?_) (h ?_)
  · have ⟨⟨_, _, _⟩, hs⟩ := mem_stones.1 hs
    simp only [InBox] at box
    exact empty s.x s.y (by omega) (by omega) (by omega) hs
  · rw [perm.length_eq, length_cons, length_cons] at even
    omega

/-- What is left after the opening: the comb's top row before column `e`, the top stock from `p`,
and the bottom stock from `q`, but for some reds that are `gone`. -/
private def Left (t : Table) (e p q : Nat) (gone : Nat → Prop) (u v : Nat) : Prop :=
  v = 0 ∧ (t.Z + 3 ≤ u ∧ u < e ∨ p ≤ u ∧ u < t.width) ∨ v = 1 ∧ q ≤ u ∧ u < t.width ∧ ¬ gone u

/-- The comb ends with color `c`, and has just as many blues as the stock. -/
private structure Fair (t : Table) (spare : Nat → Prop) (c e p q : Nat) (gone : Nat → Prop) where
  comb : c < 2 ∧ e + c = t.Z + 4 + 2 * (t.blues p 0 + t.blues q 1)
  order : e ≤ t.Z + 2 * t.h ∧ t.Z + 2 * t.h ≤ p ∧ t.Z + 2 * t.h ≤ q
  reds : ∀ x, gone x → x < p ∧ spare x ∧ t.color x 1 = 0

private theorem clears_done {c e gone} (fair : Fair t spare c e t.width t.width gone) :
    Clears t (Left t e t.width t.width gone) := by
  have ⟨comb, order, _⟩ := fair
  simp only [Table.blues_width] at comb
  by_cases blue : c = 1
  · have : stones t (Left t e t.width t.width gone) = [] :=
      eq_nil_iff_forall_not_mem.2 fun s hs => by have := (mem_stones.1 hs).2; grind [Left]
    exact fun _ => this ▸ .cleared
  · have : stones t (Left t e t.width t.width gone) ~ [⟨t.Z + 3, 0, t.color (t.Z + 3) 0⟩] :=
      (perm_ext_iff_of_nodup nodup_stones (by simp)).2 fun ⟨u, v, c⟩ => by
        simp only [mem_stones, Left, mem_singleton, Stone.mk.injEq]
        grind
    simp [Clears, this.length_eq]

private theorem Wins.clears {c p q} (h : Wins t spare c p q) :
    ∀ e gone, Fair t spare c e p q gone → Clears t (Left t e p q gone) := by
  have even := t.lengths.1
  have skip {c e p q gone} (hq : q < t.width) (fair : Fair t spare c e p q gone) (hole : gone q)
      (ih : Fair t spare c e p (q + 1) gone → Clears t (Left t e p (q + 1) gone)) :
      Clears t (Left t e p q gone) := by
    have ⟨comb, order, reds⟩ := fair
    have := t.blues_succ 1 hq
    have := (reds q hole).2.2
    exact (ih ⟨by omega, by omega, reds⟩).congr (by clear reds; simp only [Left]; grind)
  induction h with (intro e gone fair; have ⟨comb, order, reds⟩ := fair)
  | done => exact clears_done fair
  | @fetchTop c p q hp color _ ih =>
    have := t.blues_succ 0 hp
    refine (ih (e - 1) gone ⟨by omega, by omega, fun x hx => (reds x hx).imp_left (by omega)⟩).move
      (e - 1) 0 p 0 (by omega) (by rw [t.color_comb (by omega) (by omega)]; omega) ?_ ?_ <;>
      clear skip ih reds <;> simp only [Left] <;> grind
  | @fetchBottom c p q ahead hq color _ _ ih without =>
    by_cases hole : gone q
    · exact skip hq fair hole (without (color ▸ (reds q hole).2.2) (reds q hole).2.1 e gone)
    have := t.blues_succ 1 hq
    refine (ih (e - 1) gone ⟨by omega, by omega, reds⟩).move
      (e - 1) 0 q 1 (by omega) (by rw [t.color_comb (by omega) (by omega)]; omega) ?_ ?_ <;>
      clear skip ih without reds <;> simp only [Left] <;> grind
  | @pairTop c p q hp first second _ ih =>
    have := t.blues_succ 0 (x := p) (by omega)
    have : _ = _ + t.blues (p + 2) 0 := t.blues_succ 0 hp
    refine (ih e gone ⟨by omega, by omega, fun x hx => (reds x hx).imp_left (by omega)⟩).move
      p 0 (p + 1) 0 (by omega) (by omega) ?_ ?_ <;>
      clear skip ih reds <;> simp only [Left] <;> grind
  | @pairBottom c p q hq first second there _ _ ih without =>
    by_cases hole : gone q
    · exact skip (by omega) fair hole (without (reds q hole).2.1 e gone)
    have := t.blues_succ 1 (x := q) (by omega)
    have : _ = _ + t.blues (q + 2) 1 := t.blues_succ 1 hq
    have : ¬ gone (q + 1) := fun h => there (reds _ h).2.1
    refine (ih e gone ⟨by omega, by omega, reds⟩).move q 1 (q + 1) 1 (by omega) (by omega) ?_ ?_ <;>
      clear skip ih without reds <;> simp only [Left] <;> grind
  | @takeBelow c p q behind hp above below spared _ ih =>
    have := t.blues_succ 0 hp
    have : ¬ gone p := fun h => Nat.lt_irrefl p (reds p h).1
    refine (ih e (fun x => gone x ∨ x = p) ⟨by omega, by omega, by clear skip ih; grind⟩).move
      p 0 p 1 (by omega) (by omega) ?_ ?_ <;>
      clear skip ih reds <;> simp only [Left] <;> grind

/-- The opening removes the ballast, the comb's bottom row, three stones of its top row, and all of
the feed's bottom row but the last red. -/
private theorem opening {q} (hq : q + 1 = t.start)
    (h : Clears t (Left t (t.Z + 2 * t.h) (t.Z + 2 * t.h) q fun _ => False)) :
    Clears t fun u v => u < t.width ∧ v < 2 := by
  have ⟨even, _, _, _, wide, _⟩ := t.lengths
  have ballast (z) (hz : z < t.Z) : Clears t fun u v =>
      u < z ∧ v < 2 ∨ v = 0 ∧ t.Z + 3 ≤ u ∧ u < t.width ∨ v = 1 ∧ q ≤ u ∧ u < t.width := by
    induction z with
    | zero => exact h.congr (by simp only [Left, not_false_iff, and_true]; omega)
    | succ z ih =>
      exact (ih (by omega)).move z 0 z 1 (by omega)
        (by rw [t.color_ballast (by omega), t.color_ballast (by omega)]) (by grind) (by grind)
  have third : Clears t fun u v =>
      v = 0 ∧ (u + 1 < t.Z ∨ t.Z + 2 ≤ u ∧ u < t.width) ∨ v = 1 ∧ (u < t.Z ∨ q ≤ u ∧ u < t.width) :=
    (ballast (t.Z - 1) (by omega)).move (t.Z - 1) 1 (t.Z + 2) 0 (by omega)
      (by rw [t.color_ballast (by omega), t.color_comb (by omega) (by omega)]; omega)
      (by grind) (by grind)
  have second : Clears t fun u v =>
      v = 0 ∧ (u + 1 < t.Z ∨ t.Z < u ∧ u < t.width) ∨ v = 1 ∧ (u ≤ t.Z ∨ q ≤ u ∧ u < t.width) :=
    third.move t.Z 1 (t.Z + 1) 0 (by omega)
      (by rw [t.color_comb (by omega) (by omega), t.color_comb (by omega) (by omega)])
      (by grind) (by grind)
  have feed (i) (hi : i < 2 * t.h) : Clears t fun u v =>
      u < t.width ∧ (v = 0 ∨ v = 1 ∧ (u ≤ t.Z + i ∨ q ≤ u + i)) := by
    induction i with
    | zero =>
      exact second.move (t.Z - 1) 0 t.Z 0 (by omega)
        (by rw [t.color_ballast (by omega), t.color_comb (by omega) (by omega)]; omega)
        (by grind) (by grind)
    | succ i ih =>
      exact (ih (by omega)).move (t.Z + i + 1) 1 (q - (i + 1)) 1 (by omega)
        (by rw [t.color_comb (by omega) (by omega), t.color_plain (by omega) (by omega),
          if_neg (by omega)]; omega) (by grind) (by grind)
  exact (feed (2 * t.h - 1) (by omega)).congr (by omega)

/-- The feed's top row has no blue. -/
private theorem blues_feed (i p) (low : t.Z + 2 * t.h ≤ p) (hp : p + i = t.start) :
    t.blues p 0 = t.blues t.start 0 := by
  have wide := t.lengths.2.2.2.2.1
  induction i generalizing p with
  | zero => rw [← hp, Nat.add_zero]
  | succ i ih =>
    rw [t.blues_succ (x := p) 0 (by omega), t.color_plain low (by omega), if_pos rfl, Nat.zero_add,
      ih (p + 1) (by omega) (by omega)]

private theorem fair_opening (pos : 1 ≤ t.n) {p q} (hp : p = t.Z + 2 * t.h) (hq : q + 1 = t.start) :
    Fair t spare 0 p p q fun _ => False := by
  have ⟨even, _, _, _, wide, _⟩ := t.lengths
  have top := blues_feed (t := t) (2 * t.h) p (by omega) (by omega)
  have bottom := t.blues_succ (x := q) 1 (by omega)
  rw [t.color_plain (x := q) (by omega) (by omega), if_neg Nat.one_ne_zero,
    show (q + 1) % 2 = 0 by omega, Nat.zero_add, hq] at bottom
  refine ⟨?_, by omega, nofun⟩
  have sum := t.blues_start pos
  rw [← top, ← bottom] at sum
  clear top bottom
  generalize t.blues p 0 + t.blues q 1 = blues at sum ⊢
  omega

/-- A win from the position after the opening clears the board. -/
theorem Wins.solvable (pos : 1 ≤ t.n) (h : Wins t spare 0 (t.Z + 2 * t.h) (t.start - 1)) :
    Solvable (twoRows t.width t.color) := by
  have hq : t.start - 1 + 1 = t.start := by have := t.lengths; omega
  have clears := opening hq (h.clears _ _ (fair_opening pos rfl hq))
  have all : stones t (fun u v => u < t.width ∧ v < 2) = twoRows t.width t.color := by
    rw [stones.eq_1, filter_eq_self]
    exact fun s hs => by simpa using (mem_twoRows.1 hs).imp_right (·.1)
  rw [Clears, all, length_twoRows] at clears
  exact clears (Nat.mul_mod_right ..)

end BoxOff.Dealt.Play
