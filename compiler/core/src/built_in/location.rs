//! The built-in pointers. To proofs they are concepts like any other, with contracts in `stdlib/`.

use crate::*;

/// With one link at each location, and with as many as a facility asks for.
pub const LOCATION_CONCEPTS: [&str; 2] =
    ["Location_Linking_Template_1", "Location_Linking_Template"];

/// Where a concept has several links, an operation on one takes its number last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocationOperation {
    Take,
    Abandon,
    SwapInfo,
    FollowLink,
    RelocateToTarget,
    RedirectLink,
    RedirectAndUpdate,
    /// `Relocate_to` and `Replica`.
    Relocate,
    AreColocated,
    IsAtVoid,
    ResetToVoid,
}

/// What each location of one facility holds, as the instance that declares the facility sees it.
pub struct Locations<'a> {
    pub owner: InstanceId,
    pub info: &'a Type,
    /// `None` if there is one link.
    pub link_count: Option<&'a Constant>,
}

impl Unit {
    pub fn is_location_concept(&self) -> bool {
        self.is_library && LOCATION_CONCEPTS.contains(&&*self.name)
    }
}

impl dyn Program + '_ {
    pub fn is_position(&self, ty: &Type) -> bool {
        matches!(ty, Type::Family(family) if self.unit(family.item.unit).is_location_concept())
    }

    pub fn location_operation(&self, operation: ItemId) -> Option<LocationOperation> {
        use LocationOperation::*;
        self.unit(operation.unit).is_location_concept().then(|| match &*operation.name {
            "Take_New_Location" => Take,
            "Abandon_Location" => Abandon,
            "Swap_Info" => SwapInfo,
            "Follow_Link" => FollowLink,
            "Relocate_To_Target" => RelocateToTarget,
            "Redirect_Link" => RedirectLink,
            "Redirect_and_Update" => RedirectAndUpdate,
            "Relocate_to" | "Replica" => Relocate,
            "Are_Colocated" => AreColocated,
            "Is_At_Void" => IsAtVoid,
            "Reset_To_Void" => ResetToVoid,
            _ => unreachable!("the concepts are fixed"),
        })
    }
}

impl<'a> Instances<'a> {
    /// The locations that `operation`, called in `from`, works on. `None` in an enhancement's
    /// realization that is looked at alone.
    pub fn locations(&mut self, from: InstanceId, operation: Member) -> Option<Locations<'a>> {
        let (owner, facility) = match operation.facility {
            Some(facility) => (self.owner(from, facility), facility),
            None => self.get(from).made_by?,
        };
        let parameters = self.program.unit(operation.item.unit).parameters.iter();
        let declaration = self.program.instantiation(facility);
        let mut given = parameters.filter_map(|&parameter| declaration.actual(parameter));
        let (info, link_count) = match (given.next(), given.next()) {
            (Some(Actual::Type(info)), None) => (info, None),
            (Some(Actual::Type(info)), Some(Actual::Constant(count))) => (info, Some(count)),
            _ => unreachable!("the concepts are fixed"),
        };
        Some(Locations { owner, info, link_count })
    }
}
