use std::io::{BufRead, BufWriter, Write};

pub fn main() {
    let (mut input, mut output) =
        (std::io::stdin().lock(), BufWriter::new(std::io::stdout().lock()));
    let (mut line, mut balance) = (String::new(), 0_i64);
    input.read_line(&mut line).unwrap();
    for _ in 0..line.trim().parse().unwrap() {
        line.clear();
        input.read_line(&mut line).unwrap();
        let (amount, name) = line.trim_end().split_at(line.find(' ').unwrap());
        balance = balance % 1000000007 + amount.parse::<i64>().unwrap().rem_euclid(1000000007);
        if name == " audit" {
            balance = 0;
        }
        writeln!(output, "{name}: {balance}").unwrap();
    }
    output.flush().unwrap();
}
