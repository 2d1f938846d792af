import Smallgames.Keepers.Stuck.Statement

/-! # The misère Nim rule

Beside any other values, just one more value makes a position that the rule calls lost (`nimRule_iff`): we call it
their `complement`. In a position with a value above 1 that the rule calls won, some value exceeds the complement of
the others (`exists_above_complement`). -/

namespace Keepers

variable {left right values : List Nat} {v : Nat}

theorem nimSum_cons : nimSum (v :: values) = v ^^^ nimSum values := rfl

theorem nimSum_middle : nimSum (left ++ v :: right) = v ^^^ nimSum (left ++ right) := by
  induction left with
  | nil => rfl
  | cons u left ih => simp only [List.cons_append, nimSum_cons, ih]; ac_rfl

theorem nimSum_small (small : ∀ v ∈ values, v ≤ 1) : nimSum values ≤ 1 := by
  induction values with
  | nil => decide
  | cons v values ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 small
    exact Nat.le_of_lt_succ (Nat.xor_lt_two_pow (n := 1) (Nat.lt_succ_of_le first) (Nat.lt_succ_of_le (ih rest)))

theorem small_middle : (∀ u ∈ left ++ v :: right, u ≤ 1) ↔ v ≤ 1 ∧ ∀ u ∈ left ++ right, u ≤ 1 := by
  rw [List.forall_mem_append, List.forall_mem_append, List.forall_mem_cons, and_left_comm]

theorem xor_eq_iff {a b c : Nat} : a ^^^ b = c ↔ a = c ^^^ b := by
  constructor <;> rintro rfl <;> simp [Nat.xor_assoc]

def complement (others : List Nat) : Nat := if ∀ v ∈ others, v ≤ 1 then 1 - nimSum others else nimSum others

theorem nimRule_iff : NimRule (left ++ v :: right) ↔ v = complement (left ++ right) := by
  simp only [NimRule, complement, nimSum_middle, small_middle, xor_eq_iff]
  generalize left ++ right = others
  by_cases small : ∀ u ∈ others, u ≤ 1
  · have : nimSum others = 0 ∨ nimSum others = 1 := by have := nimSum_small small; omega
    rw [if_pos small]
    by_cases low : v ≤ 1
    · rw [if_pos ⟨low, small⟩]; rcases this with sum | sum <;> simp [sum]
    · rw [if_neg (low ·.1), Nat.zero_xor]; omega
  · rw [if_neg small, if_neg (small ·.2), Nat.zero_xor]

theorem exists_testBit {i : Nat} (set : (nimSum values).testBit i) : ∃ v ∈ values, v.testBit i := by
  induction values with
  | nil => simp [nimSum] at set
  | cons v values ih => rw [nimSum_cons, Nat.testBit_xor] at set; grind

/-- As in Nim, a value that has the highest bit of the Nim sum exceeds the Nim sum of the others. -/
theorem exists_lowered (nonzero : nimSum values ≠ 0) : ∃ v ∈ values, v ^^^ nimSum values < v := by
  have top := Nat.testBit_log2 nonzero
  obtain ⟨v, member, set⟩ := exists_testBit top
  have small := Nat.lt_log2_self (n := nimSum values)
  generalize (nimSum values).log2 = i at top set small
  have cleared : (v ^^^ nimSum values).testBit i = false := by simp [top, set]
  have higher : (v ^^^ nimSum values) / 2 ^ i / 2 = v / 2 ^ i / 2 := by
    simp only [Nat.div_div_eq_div_mul, ← Nat.pow_succ]
    rw [Nat.xor_div_two_pow, Nat.div_eq_of_lt small, Nat.xor_zero]
  simp only [Nat.testBit_eq_decide_div_mod_eq, decide_eq_true_eq, decide_eq_false_iff_not] at set cleared
  exact ⟨v, member, Nat.lt_of_div_lt_div (c := 2 ^ i) (by omega)⟩

theorem exists_above_complement (large : ¬ ∀ v ∈ values, v ≤ 1) (won : ¬ NimRule values) :
    ∃ left v right, values = left ++ v :: right ∧ complement (left ++ right) < v := by
  obtain ⟨v, member, lower⟩ := exists_lowered (values := values) (by rwa [NimRule, if_neg large] at won)
  obtain ⟨left, right, rfl⟩ := List.append_of_mem member
  rw [nimSum_middle, ← Nat.xor_assoc, Nat.xor_self, Nat.zero_xor] at lower
  rw [small_middle] at large
  exact ⟨left, v, right, rfl, by unfold complement; split <;> grind⟩

/-- Among values of 0 and 1 that the rule calls won, any one can be switched. -/
theorem complement_small (small : ∀ u ∈ left ++ v :: right, u ≤ 1) (won : ¬ NimRule (left ++ v :: right)) :
    complement (left ++ right) = 1 - v := by
  obtain ⟨_, others⟩ := small_middle.1 small
  rw [nimRule_iff] at won
  rw [complement, if_pos others] at won ⊢
  omega

theorem exists_positive (lost : NimRule values) : ∃ v ∈ values, 0 < v := by
  by_cases small : ∀ v ∈ values, v ≤ 1
  · rw [NimRule, if_pos small] at lost
    obtain ⟨v, member, set⟩ := exists_testBit (values := values) (i := 0) (by rw [lost]; rfl)
    exact ⟨v, member, Nat.ge_two_pow_of_testBit set⟩
  · grind

end Keepers
