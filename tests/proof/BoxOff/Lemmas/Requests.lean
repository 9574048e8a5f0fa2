import BoxOff.Lemmas.Forest
import BoxOff.Lemmas.Order

/-! Counting: every symbol is requested exactly as often as it occurs among the pieces. -/
namespace BoxOff
open List

variable {α β : Type} {f : Formula}

private theorem nodup_eraseDups [BEq α] [LawfulBEq α] : ∀ l : List α, l.eraseDups.Nodup
  | [] => by simp
  | a :: l => by
    have := length_filter_le (fun b => !b == a) l
    simp [eraseDups_cons, nodup_eraseDups (l.filter fun b => !b == a)]
termination_by l => l.length

private theorem length_eraseDups [BEq α] [LawfulBEq α] (l : List α) :
    l.eraseDups.length ≤ l.length :=
  (nodup_eraseDups l).length_le_of_subset fun _ => mem_eraseDups.1

theorem nodup_vars (f) : (vars f).Nodup := (mergeSort_perm ..).symm.nodup (nodup_eraseDups _)

theorem mem_vars {c l} (hc : c ∈ f) (hl : l ∈ c) : l.1 ∈ vars f :=
  mem_mergeSort.2 (mem_eraseDups.2 (mem_map_of_mem (mem_flatten_of_mem hc hl)))

theorem length_vars (f) : (vars f).length ≤ (f.map length).sum := by
  rw [vars, length_mergeSort, ← length_flatten]
  exact Nat.le_trans (length_eraseDups _) (Nat.le_of_eq (length_map _))

theorem mem_clauses {test s} :
    s ∈ clauses f test ↔ ∃ c i, f[i]? = some c ∧ test c ∧ .clause i = s := by
  simp [clauses, mem_zipIdx_iff_getElem?, and_assoc]

theorem nodup_clauses (f test) : (clauses f test).Nodup := by
  have : (f.zipIdx.map (·.2)).Nodup := by rw [zipIdx_map_snd]; exact nodup_range' ..
  exact pairwise_map.2 (((pairwise_map.1 this).filter _).imp (by simp))

theorem length_clauses (f test) : (clauses f test).length ≤ f.length := by
  simpa [clauses] using length_filter_le _ f.zipIdx

/-- The requests of the stage Clear. -/
def leftovers (f : Formula) : List Symbol :=
  (range' 1 f.size).flatMap fun r => clauses f (r < ·.eraseDups.length)

theorem requests_eq (f) : requests f = (vars f).map .var ++ (clauses f (fun _ => true) ++
    ((vars f).map .var ++ (falseTree f).map (·.lid) ++ leftovers f)) := by
  simp [requests, leftovers]

/-- The clauses that pass each of several tests, counted clause by clause. -/
private theorem tally (f : Formula) (l : List α) (test : α → List (Nat × Bool) → Bool) :
    l.flatMap (fun a => clauses f (test a)) ~
      f.zipIdx.flatMap fun c => replicate (l.countP (test · c.1)) (.clause c.2) := by
  unfold clauses
  induction f.zipIdx with
  | nil => simp
  | cons c cs ih =>
    refine Perm.trans ?_ (ih.append_left _)
    clear ih
    induction l with
    | nil => simp
    | cons a l ih =>
      have := (ih.append_left ((cs.filter (test a ·.1)).map (.clause ·.2))).trans
        (perm_append_comm_assoc ..)
      by_cases h : test a c.1 <;> simpa [filter_cons, h, replicate_succ] using this

private theorem countP_range (n w) : (range' 1 n).countP (· < w) = min n (w - 1) := by
  induction n with
  | zero => simp
  | succ n ih => rw [range'_concat, countP_append, ih, countP_singleton]; grind

private theorem length_le_size {c} (h : c ∈ f) : c.length ≤ f.size := by
  have := (sublist_flatten_of_mem h).length_le
  simp only [length_flatten, Formula.size] at this ⊢
  omega

theorem length_leftovers (f) : (leftovers f).length ≤ (f.map length).sum := by
  rw [leftovers, (tally ..).length_eq]
  generalize f.size = n, (0 : Nat) = i
  induction f generalizing i with
  | nil => simp
  | cons c f ih =>
    have := length_eraseDups c
    have := ih (i + 1)
    simp only [zipIdx_cons, flatMap_cons, length_append, length_replicate, map_cons, sum_cons]
    rw [countP_range]
    omega

private theorem tokens_falseTree (f) : (falseTree f).flatMap (·.tokens) = clauses f (· = []) := by
  unfold falseTree
  split
  · simp
  · refine (eq_nil_iff_forall_not_mem.2 fun s h => ?_).symm
    have ⟨c, i, hc, empty, _⟩ := mem_clauses.1 h
    have := mem_of_getElem? hc
    simp_all

private theorem count_literals {c} (hc : c ∈ f) :
    ((vars f).flatMap fun v => [(v, true), (v, false)]).countP (· ∈ c) = c.eraseDups.length := by
  rw [countP_eq_length_filter]
  refine ((perm_ext_iff_of_nodup (Pairwise.filter _ ?_) (nodup_eraseDups c)).2 ?_).length_eq
  · exact pairwise_flatMap.2 ⟨by simp, (nodup_vars f).imp (by simp +contextual)⟩
  · intro (v, b)
    have := mem_vars (l := (v, b)) hc
    cases b <;> simpa

/-- The stages Check and Clear ask for all the tokens. -/
theorem tokens_requested (f) :
    (trees f).flatMap (·.tokens) ~ clauses f (fun _ => true) ++ leftovers f := by
  have left := tally f (((vars f).flatMap fun v => [(v, true), (v, false)]).map
    (fun l c => decide (l ∈ c)) ++ [fun c => decide (c = [])]) id
  have right := tally f
    ((fun _ => true) :: (range' 1 f.size).map fun r c => decide (r < c.eraseDups.length)) id
  simp only [flatMap_append, flatMap_cons, flatMap_nil, flatMap_map, append_nil, id] at left right
  rw [trees, flatMap_append, tokens_falseTree, flatMap_map]
  refine left.trans (.trans (.of_eq ?_) right.symm)
  refine congrArg flatten (map_congr_left fun (c, i) h => ?_)
  have hc : c ∈ f := fst_mem_of_mem_zipIdx h
  have := length_le_size hc
  have := length_eraseDups c
  simp only [countP_append, countP_cons, countP_nil, countP_map, Function.comp_def,
    count_literals hc, countP_range]
  congr 1
  cases c <;> simp [eraseDups_cons] at * <;> omega

/-- The trees of the literals that an assignment makes true. -/
def trueTrees (f : Formula) (value : Nat → Bool) : List (Tree Symbol) :=
  (vars f).map fun v => literalTree f (v, value v)

theorem lids_trueTrees (f value) : (trueTrees f value).map (·.lid) = (vars f).map .var := by
  simp [trueTrees, literalTree]

theorem trees_split (f value) :
    trees f ~ trueTrees f value ++ (trueTrees f (!value ·) ++ falseTree f) := by
  rw [← append_assoc]
  refine Perm.append_right _ ?_
  unfold trueTrees
  induction vars f with
  | nil => rfl
  | cons v vs ih =>
    refine .trans ?_ (perm_middle.symm.cons _)
    cases h : value v <;> simp only [h]
    · exact ih.swap' ..
    · exact (ih.cons _).cons _

private theorem lids_and_tokens (forest : List (Tree α)) :
    pieces forest ~ forest.map (·.lid) ++ forest.flatMap (·.tokens) := by
  induction forest with
  | nil => rfl
  | cons t forest ih => exact ((ih.append_left _).trans (perm_append_comm_assoc ..)).cons _

private theorem pause_unrequested (f) : .pause ∉ requests f := by
  simp only [requests, falseTree]
  split <;> simp [mem_clauses]

theorem asked_without_pauses (k f) : (asked k f).filter (· ≠ .pause) = requests f := by
  have : ∀ l, (withPauses l).filter (· ≠ .pause) = l.filter (· ≠ .pause) := by
    intro l; induction l <;> grind [withPauses]
  have := pause_unrequested f
  have : (requests f).filter (· ≠ .pause) = requests f := filter_eq_self.2 (by grind)
  grind [asked]

theorem pieces_asked (k f) : pieces (trees f ++ pauseTrees (asked k f)) ~ asked k f := by
  refine .trans ?_ (filter_append_perm (· ≠ .pause) _)
  rw [asked_without_pauses, pieces, flatMap_append]
  refine Perm.append ?_ (.of_eq ?_)
  · refine (lids_and_tokens _).trans <|
      (((trees_split f fun _ => true).map _).append (tokens_requested f)).trans ?_
    rw [requests_eq, map_append, map_append, lids_trueTrees, lids_trueTrees, append_assoc]
    exact (perm_append_comm_assoc ..).append_left _
  · simp [pauseTrees, flatMap_replicate, filter_eq]

theorem asked_symbols {k s} (h : s ∈ asked k f) : s ∈ symbols f (asked k f) := by
  by_cases special : s = .pause ∨ s = .falsum
  · exact mem_append_right _ (by simp [h, special.symm])
  have : s ∈ requests f := asked_without_pauses k f ▸ mem_filter.2 ⟨h, by simp_all⟩
  simp only [requests, symbols, falseTree, mem_append, mem_flatMap, mem_clauses] at this ⊢
  grind

/-- Pauses keep equal requests apart. -/
theorem asked_differs {k} (h : k ≠ 2) (f) : NoEqualNeighbors (asked k f) := by
  have head : ∀ l, (withPauses l).head? = l.head? := by intro l; cases l <;> grind [withPauses]
  have := pause_unrequested f
  rw [asked, if_neg h]
  generalize requests f = l at this
  induction l <;> grind [withPauses, NoEqualNeighbors]

theorem length_asked (k f) : (asked k f).length ≤ 6 * f.size := by
  have : ∀ l, (withPauses l).length ≤ 2 * l.length := by intro l; induction l <;> grind [withPauses]
  have := this (requests f)
  have : (requests f).length ≤ 3 * f.size := by
    have := length_vars f
    have := length_clauses f fun _ => true
    have := length_leftovers f
    have : (falseTree f).length ≤ 1 := by grind [falseTree]
    simp only [requests_eq, length_append, length_map, Formula.size]
    omega
  unfold asked
  split <;> omega

theorem length_symbols (f l) : (symbols f l).length ≤ 2 * f.size := by
  have := length_vars f
  have := length_clauses f fun _ => true
  have : _ ≤ 2 := length_filter_le (· ∈ l) [.falsum, .pause]
  simp only [symbols, length_append, length_map, Formula.size]
  omega

end BoxOff
