### Naming and handling things, and speech, in Spanish. It is model-translated, and no native speaker has reviewed it.

## The words around a thing's name

words-articles = el, al, la, los, las, un, una, unos, unas, mi, mis
words-all = todo, toda, todos, todas
words-me = yo, mí, mí mismo, mí misma
words-plural-endings = s, es, ces/z
words-ordinal-endings = º, ª, o, a, er
words-number-1 = uno
words-number-2 = dos
words-number-3 = tres
words-number-4 = cuatro
words-number-5 = cinco
words-number-6 = seis
words-number-7 = siete
words-number-8 = ocho
words-number-9 = nueve
words-number-10 = diez
words-number-11 = once
words-number-12 = doce
words-ordinal-1 = primero, primera, primer
words-ordinal-2 = segundo, segunda
words-ordinal-3 = tercero, tercera, tercer
words-ordinal-4 = cuarto, cuarta
words-ordinal-5 = quinto, quinta
words-ordinal-6 = sexto, sexta
words-ordinal-7 = séptimo, séptima
words-ordinal-8 = octavo, octava
words-ordinal-9 = noveno, novena
words-ordinal-10 = décimo, décima

## Linking words. A plugin's pattern may name any of these, or one that a world adds.

words-link-about = sobre, acerca de
words-link-at = a, al, hacia
words-link-for = por, para
words-link-from = de, del, desde
words-link-in = en, dentro de, dentro del
words-link-of = de
words-link-on = en, sobre, encima de, encima del
words-link-to = a, al
words-link-up = up
words-link-with = con

## Words that are not understood

unknown-command = Aquí no puedes «{ $verb }». Escribe { LINK("ayuda") } para ver qué puedes hacer.
unknown-command-topic = Aquí no puedes «{ $verb }». Escribe { $link } para leer sobre ello.
verb-in-full = Para hacer eso, escribe la palabra entera: { $verb }
verb-reserved = Eso tendrías que escribirlo tú.
verb-reserved-alias = Un alias no puede sustituir a { $verb }. Escríbelo tú.
verb-no-effect = No pasa nada.
naming-what = ¿{ $verb } qué?
naming-unclear = ¿A qué te refieres?
naming-no-words = Escribe solo { $verb }, sin más palabras.
naming-not-here = No ves «{ $words }» por aquí.
naming-have-none = No llevas «{ $words }».
naming-not-carried = No llevas eso.
naming-nobody = No ves a nadie así por aquí.
thing-owned = Eso es de { $owner }.
go-no-way = No hay salida en esa dirección.

## Looking

words-around = alrededor, aquí
look-too-many = Mira las cosas de una en una.
look-in-solid = No puedes ver qué hay en { $thing }.
look-way = Por ahí se va a: { $room }.
look-way-plain = No ves nada especial por ahí.
look-way-unbuilt = Ese camino aún no está construido.
look-mention-plain = No ves nada especial en eso.
look-mention-beyond = Para verlo, toma esta salida: { $direction }.
inventory-heading = Llevas:
inventory-empty = No llevas nada.
inventory-in-use =
    { $slot ->
        [weapon] { $thing } (como arma)
        [held] { $thing } (en la mano)
       *[other] { $thing } (en uso)
    }
inventory-gold = Tienes { $amount } de oro.

## Carrying

get-what = ¿Qué quieres coger?
get-done = Coges { $thing }.
get-seen = { $player } coge { $thing }.
get-from-done = Sacas { $thing } de { $container }.
get-from-seen = { $player } saca { $thing } de { $container }.
get-from-none = No hay «{ $words }» en { $container }.
get-from-nothing = No hay nada que coger en { $container }.
get-nothing = Aquí no hay nada que coger.
get-fixed = No puedes coger { $thing }.
get-scenery = No puedes coger eso.
get-full = No puedes llevar nada más.
container-closed = Antes hay que abrir { $container }.
container-not = En { $thing } no se puede guardar nada.
drop-what = ¿Qué quieres soltar?
drop-done = Sueltas { $thing }.
drop-seen = { $player } suelta { $thing }.
drop-gold = Puedes dar oro a alguien, pero no soltarlo.
put-what = ¿Qué quieres meter, y dónde?
put-done = Metes { $thing } en { $container }.
put-seen = { $player } mete { $thing } en { $container }.
put-nothing = No tienes nada que meter en { $container }.
reclaim-reminder = Te sigue perteneciendo. Para que vuelva a ti desde cualquier lugar, escribe: { LINK("recuperar") }
reclaim-done = Recuperas { $thing }.
reclaim-none = No has dejado «{ $words }» con ningún constructor.
reclaim-nothing = No has dejado nada con ningún constructor.

## Giving

words-gold = oro, de oro, moneda, monedas, moneda de oro, monedas de oro
give-what = ¿Qué quieres dar, y a quién?
give-done = Das { $thing } a { $receiver }.
give-seen = { $player } da { $thing } a { $receiver }.
give-received = { $player } te da { $thing }.
give-returned = { $receiver } te devuelve { $thing }.
give-gold-done = Das { $amount } de oro a { $receiver }.
give-gold-seen = { $player } da algo de oro a { $receiver }.
give-gold-not-whole = Da una cantidad entera de oro, de 1 o más.
give-gold-short = Solo tienes { $amount } de oro.
give-gold-unwanted = { $receiver } no quiere oro para nada.

## Doors and lids

words-door = puerta
door-title = «{ $door }»
door-opens = Se abre «{ $door }».
door-closes = Se cierra «{ $door }».
door-locked = { $thing } tiene la llave echada.
door-not-locked = { $thing } no tiene la llave echada.
door-already-open = No hace falta abrir { $thing }.
door-already-closed = No hace falta cerrar { $thing }.
door-already-locked = { $thing } ya tiene la llave echada.
door-close-first = Antes hay que cerrar { $thing }.
door-no-keyhole = { $thing } no tiene cerradura.
door-no-key = No tienes la llave.
open-what = ¿Qué quieres abrir?
open-cannot = Eso no se puede abrir.
open-done = Abres { $thing }.
open-seen = { $player } abre { $thing }.
close-what = ¿Qué quieres cerrar?
close-cannot = Eso no se puede cerrar.
close-done = Cierras { $thing }.
close-seen = { $player } cierra { $thing }.
lock-what = ¿Qué quieres cerrar con llave?
lock-cannot = Eso no se puede cerrar con llave.
lock-done = Cierras con llave { $thing }.
lock-seen = { $player } cierra con llave { $thing }.
unlock-what = ¿Qué quieres abrir con llave?
unlock-cannot = Eso no se puede abrir con llave.
unlock-done = Abres con la llave { $thing }.
unlock-seen = { $player } abre con la llave { $thing }.

## Using

use-what = ¿Qué quieres usar?
use-unknown = No se te ocurre cómo usar { $thing }.
use-door = Prueba con abrir o desbloquear.

## Speaking

say-what = ¿Qué quieres decir?
say-done = Dices: «{ $text }»
say-heard = { $player } dice: «{ $text }»
say-muted = Te han silenciado.
emote-what = ¿Qué gesto quieres hacer?
emote-seen = { $player } { $text }
emote-joined = { $player }{ $text }
tell-what = ¿A quién quieres susurrar, y qué?
tell-done = Susurras a { $player }: «{ $text }»
tell-heard = { $player } te susurra: «{ $text }»
tell-nobody = No hay nadie que se llame «{ $name }».
tell-absent = { $player } no está en el juego.
tell-ignored = { $player } no te escucha.
tell-kept = { $player } ha perdido la conexión, y lo verá al volver.
tell-not-kept = { $player } ha perdido la conexión, y no se le pueden guardar más mensajes.
who-heading = { $count } en el juego:
who-staff =
    { $role ->
        [builder] { $player } (construcción)
        [wizard] { $player } (moderación)
       *[other] { $player } (administración)
    }
who-byline = { $player } - { $byline }
talk-what = ¿Con quién quieres hablar?
talk-to-player = Usa decir o susurrar para hablar con { $partner }.
talk-silent = { $partner } no tiene nada que decir.
talk-ended = Terminas la conversación.
talk-not-started = No estás en ninguna conversación.

## The menu of a thing that is clicked

menu-look = Mirar
menu-look-around = Mirar alrededor
menu-exits = Salidas
menu-who = Quién hay
menu-help = Ayuda
menu-recall = Regresar
menu-quit = Abandonar
menu-talk = Hablar
menu-tell = Susurrar…
menu-invite = Invitar al grupo
menu-get = Coger
menu-get-from = Sacar { $thing }
menu-get-all = Sacarlo todo
menu-drop = Soltar
menu-put = Meter en { $thing }
menu-give = Dar a { $thing }
menu-open = Abrir
menu-close = Cerrar
menu-unlock = Abrir con llave
