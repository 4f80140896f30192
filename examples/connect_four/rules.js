// The rules of PettingZoo's Connect Four, with the six methods that an exported search calls.
class ConnectFour {
  static ROWS = 6;
  static COLUMNS = 7;

  cells = new Int8Array(ConnectFour.ROWS * ConnectFour.COLUMNS).fill(-1);  // each one's player, row by row from the top
  turn = 0;
  winner = -1;
  moves = 0;

  copy() {
    return Object.assign(new ConnectFour(), this, { cells: this.cells.slice() });
  }

  mover() {
    return this.winner >= 0 || this.moves === this.cells.length ? -1 : this.turn;
  }

  legal() {
    return Array.from(this.cells.subarray(0, ConnectFour.COLUMNS), (player) => player < 0);
  }

  // Each cell has a flag for the mover's disc, and then one for the rival's.
  observation() {
    const flags = new Uint8Array(2 * this.cells.length);
    this.cells.forEach((player, cell) => {
      if (player >= 0) {
        flags[2 * cell + (player === this.turn ? 0 : 1)] = 1;
      }
    });
    return { observation: flags, action_mask: this.legal() };
  }

  play(column) {
    let row = ConnectFour.ROWS - 1;
    while (this.at(row, column) >= 0) {
      row--;
    }
    this.last = row * ConnectFour.COLUMNS + column;
    this.cells[this.last] = this.turn;
    for (const [down, across] of [[0, 1], [1, 0], [1, 1], [1, -1]]) {
      if (this.run(row, column, down, across) + this.run(row, column, -down, -across) >= 3) {
        this.winner = this.turn;
      }
    }
    this.turn = 1 - this.turn;
    this.moves++;
  }

  scores() {
    return [0, 1].map((player) => (this.winner < 0 ? 0 : player === this.winner ? 1 : -1));
  }

  at(row, column) {
    const isOnBoard = row >= 0 && row < ConnectFour.ROWS && column >= 0 && column < ConnectFour.COLUMNS;
    return isOnBoard ? this.cells[row * ConnectFour.COLUMNS + column] : -1;
  }

  // How many of the mover's discs follow a cell in one direction.
  run(row, column, down, across) {
    let count = 0;
    while (this.at(row + down * (count + 1), column + across * (count + 1)) === this.turn) {
      count++;
    }
    return count;
  }
}
