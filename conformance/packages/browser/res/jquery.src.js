import $ from 'jquery';

$(() => {
  const box = $('<div class="box">').css({ width: 100, height: 20, padding: 5 }).appendTo('#root');
  console.log('ready', box.outerWidth(), box.offset().top, box.is(':visible'));
  $('#root').on('click', 'button', async (event) => {
    console.log('clicked', event.currentTarget.id);
    await box.animate({ width: 200 }, 100).fadeOut(50).promise();
    console.log('animated', box.width(), box.css('display'));
    console.log((await $.getJSON('res/user-ada.json')).name);
    $.Deferred().resolve().then(() => console.log('deferred'));
    Promise.resolve().then(() => console.log('promise'));
  });
});
console.log('script');
