performance.mark('from a script');
