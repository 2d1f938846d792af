import Smallgames.Statements

/-! Misère play with several piles, from its rules, and the theorem about it. -/

namespace Keepers

/-- A move in one of several piles. -/
def PilesMove (move : Nat → Nat → Prop) (before after : List Nat) : Prop :=
  ∃ left right n m, move n m ∧ before = left ++ n :: right ∧ after = left ++ m :: right

/-- `Misere move piles won`: whether the player to move can force a win, when the last to move loses. -/
inductive Misere (move : Nat → Nat → Prop) : List Nat → Bool → Prop
  | ended : (∀ q, ¬ PilesMove move p q) → Misere move p true
  | won : PilesMove move p q → Misere move q false → Misere move p true
  | lost : (∃ q, PilesMove move p q) → (∀ q, PilesMove move p q → Misere move q true) → Misere move p false

/-- `G` gives each pile the least value that no move from it reaches. -/
def IsGrundy (move : Nat → Nat → Prop) (G : Nat → Nat) : Prop :=
  ∀ n, (∀ m, move n m → G m ≠ G n) ∧ ∀ v < G n, ∃ m, move n m ∧ G m = v

def nimSum (values : List Nat) : Nat := values.foldr (· ^^^ ·) 0

/-- The misère Nim rule calls a position with these Grundy values lost. -/
def NimRule (values : List Nat) : Prop := nimSum values = if ∀ v ∈ values, v ≤ 1 then 1 else 0

def IsStuck (move : Nat → Nat → Prop) (G : Nat → Nat) (n : Nat) : Prop :=
  G n = 0 ∧ (∃ m, move n m) ∧ ∀ m, move n m → G m ≠ 1

def StuckPile : Prop := ∀ (takes : Nat → Prop) (whole : Bool), ¬ takes 0 →
  let move := Move takes whole
  ∃ G, IsGrundy move G ∧
    let noneStuckBelow bound := ∀ n < bound, ¬ IsStuck move G n
    (∀ bound piles, noneStuckBelow bound → (∀ n ∈ piles, n < bound) →
      (Misere move piles false ↔ NimRule (piles.map G))) ∧
    (∀ n, noneStuckBelow n → IsStuck move G n → Misere move [n] false ∧ ¬ NimRule [G n]) ∧
    (whole = false → ∀ n, ¬ IsStuck move G n) ∧
    (∀ a b, a ≤ b → takes = (fun t => a ≤ t ∧ t ≤ b) → ∀ n, ¬ IsStuck move G n)

end Keepers
