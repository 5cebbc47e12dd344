use super::read_sizes;

struct Board {
    columns: [bool; 40],
    rising: [bool; 40],
    falling: [bool; 40],
}

fn place(free: &mut Board, row: usize, size: usize, count: &mut i64) {
    if row == size {
        *count = count.rem_euclid(1 << 30) + 1;
        return;
    }
    for column in 0..size {
        let (up, down) = (row + column, row + size - column);
        if free.columns[column] && free.rising[up] && free.falling[down] {
            (free.columns[column], free.rising[up], free.falling[down]) = (false, false, false);
            place(free, row + 1, size, count);
            (free.columns[column], free.rising[up], free.falling[down]) = (true, true, true);
        }
    }
}

pub fn main() {
    let [size] = read_sizes();
    let mut free = Board { columns: [true; 40], rising: [true; 40], falling: [true; 40] };
    let mut count = 0;
    place(&mut free, 0, size, &mut count);
    println!("{count}");
}
