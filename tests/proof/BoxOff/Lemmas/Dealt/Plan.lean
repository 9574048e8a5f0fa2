import BoxOff.Lemmas.Dealt.Cells

/-! The plan of a satisfying assignment: which store each crew uses, and which crews borrow. -/
namespace BoxOff.Dealt.Play

/-- The crew in slot `a` can use the store in slot `u`, if the crews in the slots `lent` borrow. The
store lies well before the crew. It needs six reds, one more if it lends one, and one more if the
crew is heavy or is double and does not borrow. -/
structure Fits (t : Table) (lent : Nat → Prop) (u a : Nat) : Prop where
  before : u + 2 ≤ a
  crew : (t.slot a).kind ≠ .blank
  store : 6 ≤ (t.slot u).size
  poor : (t.slot u).size = 6 ∨ lent u → (t.slot a).kind = .light ∨
    (t.slot a).kind = .double ∧ lent a ∧ 6 ≤ (t.slot a).size
  loan : lent u → (t.slot u).size = 7

/-- A team of `k` crews, from slot `a` on, uses the stores from slot `u` on in order, and skips the
one in place `d`. -/
structure Serves (t : Table) (lent : Nat → Prop) (u a k d : Nat) : Prop where
  skipped : d < k ∧ 6 ≤ (t.slot (u + d)).size
  fits : ∀ i < k, Fits t lent (u + if i < d then i else i + 1) (a + i)

variable (t : Table) (value : Nat → Bool)

/-- Clause `j` is owed at `x`: no variable before `x` makes it true. -/
private def Owed (j x : Nat) : Prop := ∀ y < x, t.has j y (value y) = false

private theorem owed_succ (j x) :
    Owed t value j (x + 1) ↔ Owed t value j x ∧ t.has j x (value x) = false :=
  Nat.forall_lt_succ_right

/-- The crew in place `p` of round `2x` borrows. -/
private def LentEven (x p : Nat) : Prop :=
  0 < x ∧ p % 2 = 0 ∧ 2 ≤ p ∧ p ≤ 2 * t.m ∧ Owed t value (p / 2) x

/-- The crew in place `p` of round `2x + 1` borrows. -/
private def LentOdd (x p : Nat) : Prop :=
  decide (p % 2 = 1) = value x ∧
    (p = 0 ∨ p = 2 * t.m + 1 ∨ p ≤ 2 * t.m ∧ Owed t value ((p + 1) / 2) (x + 1))

private def Lent (s : Nat) : Prop :=
  let x := s / (4 * t.m + 7)
  let p := s % (4 * t.m + 7)
  if p < 2 * t.m + 4 then LentEven t value x p else LentOdd t value x (p - (2 * t.m + 4))

variable {t value} {x p : Nat}

private theorem lent_add (hp : p < 4 * t.m + 7) : Lent t value (x * (4 * t.m + 7) + p) =
    if p < 2 * t.m + 4 then LentEven t value x p else LentOdd t value x (p - (2 * t.m + 4)) := by
  rw [Lent, Nat.add_comm _ p, Nat.add_mul_div_right _ _ (by omega), Nat.add_mul_mod_self_right,
    Nat.mod_eq_of_lt hp, Nat.div_eq_of_lt hp, Nat.zero_add]

private theorem lent_even (hp : p < 2 * t.m + 4) :
    Lent t value (x * (4 * t.m + 7) + p) = LentEven t value x p := by
  rw [lent_add (by omega), if_pos hp]

private theorem lent_odd (hp : p < 2 * t.m + 3) :
    Lent t value (x * (4 * t.m + 7) + (2 * t.m + 4) + p) = LentOdd t value x p := by
  rw [Nat.add_assoc, lent_add (by omega), if_neg (by omega), Nat.add_sub_cancel_left]

private theorem even_team (hx : x < t.n) :
    Serves t (Lent t value) (x * (4 * t.m + 7)) (x * (4 * t.m + 7) + (2 * t.m + 4)) (2 * t.m + 3)
      (if value x then 0 else 2 * t.m + 2) := by
  refine ⟨⟨by split <;> omega, ?_⟩, fun i hi => ?_⟩
  · rw [t.slot_even (by split <;> omega)]
    simp only [Table.evenSlot]
    grind
  generalize place : (if i < if value x then 0 else 2 * t.m + 2 then i else i + 1) = p
  have hp : p < 2 * t.m + 4 := by grind
  refine ⟨by grind, ?_, ?_, fun poor => ?_, ?_⟩ <;>
    simp only [t.slot_even hp, t.slot_odd hi, lent_even hp, lent_odd hi] at *
  · simp only [Table.oddSlot]; grind
  · simp only [Table.evenSlot]; grind
  · have kinds : p = 0 ∨ p = 2 * t.m + 2 ∨ p % 2 = 0 ∧ Owed t value (p / 2) x := by
      have first : x = 0 → Owed t value (p / 2) x := fun h => h ▸ nofun
      simp only [Table.evenSlot, LentEven] at poor
      grind
    have step := owed_succ t value (p / 2) x
    clear poor
    -- The crew that uses an even place stands for the literal that the assignment makes true.
    have ⟨pin, literal, clause⟩ : i ≠ 2 * t.m + 2 ∧ decide (i % 2 = 1) = value x ∧
        (i + 1) / 2 = p / 2 := by clear step; grind
    simp only [Table.oddSlot, LentOdd, if_neg pin, literal, clause]
    have ends : (p = 0 → i = 0) ∧ (p = 2 * t.m + 2 → i = 2 * t.m + 1) := by clear step; grind
    clear place literal
    grind (splits := 20)
  · simp only [Table.evenSlot, LentEven]; grind

private theorem odd_team (satisfies : t.Satisfies value) :
    Serves t (Lent t value) (x * (4 * t.m + 7) + (2 * t.m + 4)) ((x + 1) * (4 * t.m + 7) + 1)
      (2 * t.m + 2) (if value x then 2 * t.m + 1 else 0) := by
  refine ⟨⟨by split <;> omega, ?_⟩, fun i hi => ?_⟩
  · rw [t.slot_odd (by split <;> omega)]
    simp only [Table.oddSlot]
    grind
  generalize place : (if i < if value x then 2 * t.m + 1 else 0 then i else i + 1) = p
  have hp : p < 2 * t.m + 3 := by grind
  have hi : 1 + i < 2 * t.m + 4 := by omega
  have paid : 1 ≤ i → i ≤ 2 * t.m → Owed t value ((1 + i) / 2) (x + 1) → x + 1 ≠ t.n := by
    intro _ _ owed last
    have ⟨y, hy, has⟩ := satisfies ((1 + i) / 2) (by omega) (by omega)
    simp [owed y (by omega)] at has
  rw [Nat.add_assoc _ 1]
  refine ⟨by rw [Nat.succ_mul x]; grind, ?_, ?_, fun poor => ?_, ?_⟩ <;>
    simp only [t.slot_odd hp, t.slot_even hi, lent_odd hp, lent_even hi] at *
  · simp only [Table.evenSlot]; grind
  · simp only [Table.oddSlot]; grind
  · by_cases light : i % 2 = 0
    · exact .inl (by simp only [Table.evenSlot]; rw [if_neg (by omega), if_pos (by omega)])
    have ⟨inner, clause, owed⟩ : i ≤ 2 * t.m ∧ (p + 1) / 2 = (1 + i) / 2 ∧
        Owed t value ((p + 1) / 2) (x + 1) := by
      clear paid
      simp only [Table.oddSlot, LentOdd] at poor
      cases hv : value x <;> simp only [hv] at place poor <;> grind (splits := 20)
    rw [clause] at owed
    have := paid (by omega) inner owed
    clear poor place paid
    simp only [Table.evenSlot, LentEven]
    grind
  · simp only [Table.oddSlot, LentOdd]
    clear paid
    cases hv : value x <;> simp only [hv] at place <;> grind

/-- The crews in the slots `lent` borrow, and both teams of each variable are served. -/
def Plan (t : Table) (lent : Nat → Prop) : Prop := ∀ x < t.n,
  (∃ d, Serves t lent (x * (4 * t.m + 7)) (x * (4 * t.m + 7) + (2 * t.m + 4)) (2 * t.m + 3) d) ∧
  ∃ d, Serves t lent (x * (4 * t.m + 7) + (2 * t.m + 4)) ((x + 1) * (4 * t.m + 7) + 1)
    (2 * t.m + 2) d

/-- **The plan lemma.** A satisfying assignment gives every crew a store that fits it. -/
theorem _root_.BoxOff.Dealt.plan_lemma (satisfies : t.Satisfies value) : ∃ lent, Plan t lent :=
  ⟨Lent t value, fun _ hx => ⟨⟨_, even_team hx⟩, _, odd_team satisfies⟩⟩

end BoxOff.Dealt.Play
