onmessage = ({ data: limit }) => {
  postMessage('worker computes');
  let primes = 0;
  for (let number = 2; number < limit; number++) {
    let divisor = 2;
    while (divisor * divisor <= number && number % divisor !== 0) divisor++;
    if (divisor * divisor > number) primes++;
  }
  // Stands for more work than an example should really do.
  const end = Date.now() + 1000;
  while (Date.now() < end);
  postMessage(`${primes} primes`);
};
