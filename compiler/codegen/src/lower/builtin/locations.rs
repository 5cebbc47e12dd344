//! The code of the pointer concepts. A location is a block that holds its links and then its `Info`.
//!
//! In a proved program a position is that block's address, or 0 for `Void`. With safety checks it is
//! a handle that the runtime never gives out twice, so a position that dangles is caught.

use resolvent_core::{InstanceId, LocationOperation, Member, Site};
use resolvent_runtime::Routine;

use super::primitive::Given;
use crate::Error;
use crate::ir::{Address, Operand, Operator, Width};
use crate::lower::builder::Builder;
use crate::lower::constant::Known;
use crate::lower::layout::{LayoutId, Word};
use crate::lower::place::{Cell, Location};
use crate::lower::statics::RegionKind;
use crate::lower::{Lowering, Result};

const LINK_SIZE: i64 = Width::Full as i64;
const VOID: Operand = Operand::Constant(0);

/// The shape of each location of one facility.
#[derive(Clone, Copy)]
pub struct Node {
    info: LayoutId,
    links: i64,
    size: i64,
}

impl Lowering<'_> {
    pub fn node(&mut self, from: InstanceId, operation: Member) -> Result<Node> {
        let locations = self.instances.locations(from, operation).expect("a facility made it");
        let info = self.layout(locations.owner, locations.info)?;
        let links = match locations.link_count.map(|count| self.evaluate(locations.owner, count)) {
            Some(Some(Known::Number(count))) if count > 0.into() => u32::try_from(count)
                .map_err(|_| Error::new("a location cannot have so many links"))?
                .into(),
            // Only an unproved program has another count, and its checks hold it to one link.
            _ => 1,
        };
        Ok(Node { info, links, size: links * LINK_SIZE + self.layouts[info].size })
    }
}

impl Builder<'_, '_> {
    pub fn location_operation(
        &mut self,
        operation: LocationOperation,
        node: Node,
        given: &[Given],
        result: Option<&Location>,
        site: Site,
    ) -> Result {
        use LocationOperation::*;
        let number = match given.last() {
            Some(last) if last.is_moved => self.link_number(node, &last.location, site),
            _ => 1.into(),
        };
        let places = given.iter().filter(|given| !given.is_moved).map(|given| &given.location);
        let places: Vec<_> = places.chain(result).collect();
        // Each operation gives its last place a new value, unless that place is an `Info`.
        let (first, last) = (self.read(places[0].cells[0]).into(), places[places.len() - 1]);
        let value = match operation {
            Take => self.take_location(node, site)?,
            Abandon => self.abandon_location(node, first, site).map(|()| VOID)?,
            SwapInfo => {
                let block = self.block_of(first, site);
                let info = self.info(node, block);
                self.swap(&info, last);
                return Ok(());
            }
            FollowLink | RelocateToTarget => {
                let link = self.link_at(first, number, site);
                self.read(link).into()
            }
            RedirectLink | RedirectAndUpdate => {
                let (link, mut target) = (self.link_at(first, number, site), self.word(last));
                if operation == RedirectAndUpdate {
                    let onward = self.link_at(target, number, site);
                    target = self.read(onward).into();
                }
                let old = self.read(link);
                self.write(link, target);
                old.into()
            }
            Relocate => first,
            AreColocated => {
                let second = self.word(places[1]);
                for position in [first, second] {
                    self.check_does_not_dangle(position, site);
                }
                self.binary(Operator::EQUAL, first, second)
            }
            IsAtVoid => self.binary(Operator::EQUAL, first, VOID),
            ResetToVoid => VOID,
        };
        self.write(last.cells[0], value);
        Ok(())
    }

    fn take_location(&mut self, node: Node, site: Site) -> Result<Operand> {
        let block = self.request(Routine::TakeNode, &[node.size.into()]);
        self.count_to(node.links, |builder, index| {
            let link = builder.cell(block, index, link_word(0), RegionKind::Links);
            builder.write(link, VOID);
            Ok(())
        })?;
        let info = self.info(node, block);
        self.as_call(site, |builder| builder.initialize(&info))?;
        Ok(match self.lowering.safety_checks {
            true => self.request(Routine::IssueHandle, &[block]),
            false => block,
        })
    }

    fn abandon_location(&mut self, node: Node, position: Operand, site: Site) -> Result {
        let block = self.block_of(position, site);
        if self.lowering.safety_checks {
            self.perform(Routine::RetireHandle, &[position]);
        }
        let info = self.info(node, block);
        self.as_call(site, |builder| builder.finalize(&info))?;
        self.perform(Routine::FreeNode, &[block, node.size.into()]);
        Ok(())
    }

    fn link_number(&mut self, node: Node, given: &Location, site: Site) -> Operand {
        let number = self.word(given);
        // The word of a large integer is below every bound, so none is left to release.
        if self.lowering.safety_checks {
            for (left, right) in [(number, 1.into()), (node.links.into(), number)] {
                let is_outside = self.binary(Operator::LESS, left, right);
                self.stop_if(is_outside, "a location has no link of this number", site);
            }
        }
        number
    }

    fn check_does_not_dangle(&mut self, position: Operand, site: Site) {
        if self.lowering.safety_checks {
            self.when(position, |builder| _ = builder.block_of(position, site));
        }
    }

    fn block_of(&mut self, position: Operand, site: Site) -> Operand {
        if !self.lowering.safety_checks {
            return position;
        }
        let site = self.lowering.statics.site(Some(site));
        self.request(Routine::FindNode, &[position, site])
    }

    /// Links are numbered from 1.
    fn link_at(&mut self, position: Operand, number: Operand, site: Site) -> Cell {
        let block = self.block_of(position, site);
        self.cell(block, number, link_word(-LINK_SIZE), RegionKind::Links)
    }

    fn info(&mut self, node: Node, block: Operand) -> Location {
        let words = self.lowering.layouts[node.info].words.clone().into_iter();
        let cells = words.map(|Word { offset, width }| {
            let offset = offset + node.links * LINK_SIZE;
            self.cell(block, 0.into(), Word { offset, width }, RegionKind::Info { offset })
        });
        Location { layout: node.info, cells: cells.collect() }
    }

    /// It has no bounds, so it is never loaded before the code has tested for `Void`.
    fn cell(&mut self, base: Operand, index: Operand, word: Word, kind: RegionKind) -> Cell {
        let (Word { offset, width }, region) = (word, self.lowering.statics.region(kind));
        let stride = LINK_SIZE;
        Cell::Memory(Address { base, index, bounds: None, stride, offset, width, region })
    }
}

fn link_word(offset: i64) -> Word {
    Word { offset, width: Width::Full }
}
