`timescale 1ns / 1ns

// The exported table with nothing watching it, playing game after game.
module bare;
  reg clock = 0, globalReset = 1;
  always #5 clock = ~clock;
  always @(posedge clock) globalReset <= 0;

  wire gameOver;
  blackjack_table dut (
    .clock(clock), .globalReset(globalReset), .reset(gameOver), .seed(32'd{{ seed }}),
    .bistEnable(1'b0), .listEnable(1'b0), .listCard(4'd0), .gameOver(gameOver)
  );

  initial #({{ clocks }} * 10) $finish;
endmodule
