//! The layouts against their definitions and Math::PlanePath.
